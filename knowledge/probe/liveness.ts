import type { ModeLogic } from '../../src/diagnosis/mode.ts';
import { killedBy } from './support/killed.ts';
import { verdictFromPaste } from './support/pasted.ts';

export const logic: ModeLogic = {
  live: (liveCase) => killedBy('liveness', liveCase),
  paste: verdictFromPaste,
};
