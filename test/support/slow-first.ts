import { BaseSequencer, type TestSpecification } from 'vitest/node';

const SLOW =
  /\/lab\/(package|demo|chart|slow-drills|cluster-dns|upgrade\/rolling|faults\/clusters)\.test|\/(pull-requests|hosts)\.test/;

/** A fresh clone has no record of times, and a slow file that starts last leaves the machine idle. */
export class SlowFirst extends BaseSequencer {
  override async sort(files: TestSpecification[]) {
    const isSlow = ({ moduleId }: TestSpecification) => Number(SLOW.test(moduleId));
    return (await super.sort(files)).sort((a, b) => isSlow(b) - isSlow(a));
  }
}
