import { randomBytes } from 'node:crypto';
import { inject, type TestContext } from 'vitest';
import { applyDrill, type DrillOptions, isCured, loadDrill, removeDrill, stateOf } from '../../dev/lab/drills.ts';
import { kubectlFor } from '../../dev/lab/kubectl.ts';
import { cleanUp, stoppedAtEnd } from './clean-up.ts';

export function lab() {
  const provided = inject('lab');
  if (!provided) throw new Error('only tests in test/lab have a cluster');
  return provided;
}

const labKubectl = () => kubectlFor(lab().kubeconfig);

export const kubectl = (...args: string[]) => labKubectl().run(args);

export const apply = (...manifests: (string | object)[]) => labKubectl().apply(...manifests);

/** Skips the test, with the reason, where no pod can run: `beforeEach(needsKubelet)` or `needsKubelet(context)`. */
export function needsKubelet({ skip }: Pick<TestContext, 'skip'>): void {
  const { noKubelet } = lab();
  if (noKubelet) skip(noKubelet);
}

export async function newNamespace(stem: string): Promise<string> {
  const name = `${stem}-${randomBytes(3).toString('hex')}`;
  await kubectl('create', 'namespace', name);
  cleanUp(() => kubectl('delete', 'namespace', name, '--ignore-not-found', '--wait=false'));
  return name;
}

/** Resolves once the drill is set up, which is before it has failed. */
export async function startDrill(name: string, options: DrillOptions = {}) {
  const cluster = labKubectl();
  const drill = loadDrill(name, options);
  const handle = {
    ...drill,
    isCured: () => isCured(cluster, drill),
    state: () => stateOf(cluster, drill),
    stop: () => removeDrill(cluster, drill),
  };
  stoppedAtEnd(handle);
  // An earlier run may have left the namespace terminating.
  await cluster.run(['wait', '--for=delete', `namespace/${drill.namespace}`, '--timeout=120s']);
  await applyDrill(cluster, drill);
  return handle;
}
