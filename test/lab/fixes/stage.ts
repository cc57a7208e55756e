import { deploymentOf } from '../../support/deployment.ts';
import {
  apply,
  BRISK,
  buttonsOf,
  cardOf,
  cleanUp,
  eventually,
  kubectl,
  newNamespace,
  pressOn,
  startBot,
  startRedis,
  startSlack,
} from '../../support/index.ts';

/** A namespace with a paper node of its own, and a bot that watches it. */
export async function setStage(config = {}, env = {}) {
  const [namespace, slack, redis] = await Promise.all([
    newNamespace('fixes'),
    startSlack({ rateLimits: false }),
    startRedis(),
  ]);
  const room = { cpu: '64', memory: '64Gi', pods: '110' };
  await apply({
    apiVersion: 'v1',
    kind: 'Node',
    metadata: { name: namespace, labels: { stage: namespace } },
    spec: { taints: [{ key: 'stage', value: namespace, effect: 'NoSchedule' }] },
    status: { capacity: room, allocatable: room, conditions: [{ type: 'Ready', status: 'True' }] },
  });
  cleanUp(() => kubectl('delete', 'node', namespace));
  const settings = typeof config === 'function' ? await config({ slack }) : config;
  const launch = (more = {}) =>
    startBot({
      slack,
      redis,
      env,
      config: { ...settings, watch: { namespaces: [namespace] }, waits: { ...BRISK, ...settings.waits } },
      ...more,
    });
  const run = (...args) => kubectl('-n', namespace, ...args);

  /** A Deployment that asks for 500 CPUs where 500m was meant. */
  async function breakOne(name, metadata = {}) {
    const container = { name: 'app', image: 'lab.test/busybox:1', resources: { requests: { cpu: '500' } } };
    const placement = { nodeSelector: { stage: namespace }, tolerations: [{ key: 'stage', value: namespace }] };
    await apply(deployment(namespace, name, { ...placement, containers: [container] }, metadata));
    const card = await cardOf(slack, { object: `deployment/${name}` });
    const read = (path) => run('get', 'deployment', name, '-o', `jsonpath={${path}}`);
    return {
      card,
      cpu: () => read('.spec.template.spec.containers[0].resources.requests.cpu'),
      /** Each change of the pod template makes one more. */
      revisions: async () => Number(await read('.metadata.annotations.deployment\\.kubernetes\\.io/revision')),
      button: () => eventually(() => buttonsOf(card, 'fix')[0] ?? false),
    };
  }
  /** Presses a button as it was earlier, as a phone that has not refreshed would. */
  const pressOld = (user, card, { action_id, value }) =>
    pressOn(slack, user, card, 'check', { actionId: action_id, value });
  return { namespace, slack, redis, launch, run, breakOne, pressOld };
}

export function deployment(namespace, name, spec, metadata = {}) {
  return deploymentOf({ name, namespace, ...metadata }, { terminationGracePeriodSeconds: 0, ...spec });
}
