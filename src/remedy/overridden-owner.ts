import type { Subject } from '../diagnosis/subject.ts';
import { redact } from '../redact/redact.ts';
import type { Owner } from './deployers.ts';
import { describeOwner, ownerOf, revertsChanges, revertsStep } from './ownership.ts';
import type { Remedy } from './remedy.ts';

const OWNER_WARNING = /^Managed by /;

/** The tool that would take this change back. */
export function overriddenOwner({ kind, steps, revertedBy }: Remedy, subject: Subject): { tool: string } | undefined {
  if (revertedBy) return { tool: revertedBy };
  const owner = ownerOf(subject);
  const isRescaled = kind === 'scale' && revertsChanges(owner);
  return isRescaled || steps.some((step) => revertsStep(owner, step)) ? owner : undefined;
}

/** For a change that its owner would not revert after all, or makes itself. */
export function withoutOwner(remedy: Remedy): Remedy {
  return { ...remedy, revertedBy: undefined, warnings: remedy.warnings.filter((it) => !OWNER_WARNING.test(it)) };
}

/** For an owner that the object's own marks do not show. */
export function withOwner(remedy: Remedy, owner: Owner): Remedy {
  const warnings = [...withoutOwner(remedy).warnings, redact(describeOwner(owner))];
  return { ...remedy, revertedBy: owner.tool, warnings };
}
