import type { ModeLogic } from '../../src/diagnosis/mode.ts';
import { verdictFrom } from '../../src/diagnosis/signs.ts';
import { listOf } from '../../src/text/words.ts';
import { whyClosed } from '../scheduling/support/node-fit.ts';
import { claimUsesOf, classNameOf, volumeOf } from './support/claims.ts';
import { judgePaste } from './support/pasted.ts';

export const logic: ModeLogic = {
  paste: judgePaste('storage.attach-limit'),
  live({ hits: [hit], view }) {
    const pod = hit?.clue.pod;
    if (!hit || !pod || pod.spec?.nodeName) return hit && verdictFrom(hit);
    const drivers = claimUsesOf(pod, view).map(({ claim: { value: claim } }) => {
      const className = claim && classNameOf(claim);
      const provisioner = className ? view.get('StorageClass', className).value?.provisioner : undefined;
      return volumeOf(claim, view)?.spec?.csi?.driver ?? provisioner;
    });
    const open = (view.list('Node').value ?? []).filter((node) => !whyClosed(pod.spec, node));
    const openNames = new Set(open.map(({ metadata }) => metadata.name));
    const limits = (view.list('CSINode').value ?? [])
      .filter(({ metadata }) => openNames.has(metadata.name))
      .flatMap(({ metadata, spec }) =>
        (spec.drivers ?? [])
          .filter(({ name, allocatable }) => drivers.includes(name) && allocatable?.count !== undefined)
          .map(({ name, allocatable }) => `${allocatable?.count} of ${name} on ${metadata.name}`),
      );
    return { ...verdictFrom(hit), values: { limits: listOf(limits, 2) } };
  },
};
