import { Collector } from '../../src/app/diagnosing/collector.ts';
import { diagnose, findSubject } from '../../src/app/diagnosing/diagnose.ts';
import { parseTarget } from '../../src/app/diagnosing/search.ts';
import { hasKind } from '../../src/objects/kinds.ts';
import { describeObject, describeWellbeing } from '../../src/render/phrases.ts';
import { InputError } from '../../src/text/errors.ts';
import { type ClusterFlags, openCluster } from './cluster.ts';
import { locate } from './locate.ts';
import { printReports } from './output.ts';
import { scan } from './scan.ts';

export async function why(words: string, flags: ClusterFlags): Promise<void> {
  const { reader, options, contextNamespace } = await openCluster(flags);
  const ref = await locate(reader, await parseTarget(reader, words, flags.namespace), contextNamespace);
  const collector = new Collector(reader);
  const subject = await findSubject(collector, ref, { asked: true });
  if (!subject) throw new InputError(`${describeObject(ref)} has just been deleted`);
  const { reports } = await diagnose(collector, subject, options);
  // A namespace does as well as what is in it.
  if (hasKind(ref, 'Namespace') && !reports.length) return scan({ ...flags, namespace: ref.name });
  printReports({
    reports: reports.map((report) => ({ ...report, impact: subject.impact })),
    otherwise: describeWellbeing(subject),
    subjects: [subject],
    json: flags.json,
  });
}
