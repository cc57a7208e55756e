import { HEALTHY, type Health } from '../../../src/kinds/entry.ts';
import { conditionOf, conditionsOf, type KubeObject } from '../../../src/objects/kinds.ts';
import { MINUTE } from '../../../src/text/duration.ts';
import { clusterWide, failingSince, type PackKind, progressingSince, refTo } from '../support/pack-kind.ts';

interface ClassSpec {
  nodeClassRef?: { group?: string; kind?: string; name?: string };
}

interface Provisioned extends KubeObject {
  spec?: ClassSpec & { template?: { spec?: ClassSpec } };
}

/** The steps towards Ready. Drifted, Consolidatable and the like describe a node that works. */
const STEP = /^(?:\w+Ready|ValidationSucceeded|NodeRegistrationHealthy|Launched|Registered|Initialized)$/;

function health(object: KubeObject): Health | undefined {
  // Nodes come and go all day, and a claim that is going says all sorts of things.
  if (object.metadata.deletionTimestamp) return { state: 'progressing', why: 'being deleted' };
  const ready = conditionOf(object, 'Ready');
  const unmet = conditionsOf(object).filter(({ type, status }) => STEP.test(type) && status !== 'True');
  // A launch that failed is tried again, so Karpenter leaves it Unknown.
  const faults = unmet.filter(
    ({ type, status, reason }) => status === 'False' || (type === 'Launched' && reason !== 'AwaitingReconciliation'),
  );
  if (faults.length) return failingSince(...faults);
  if (ready?.status === 'Unknown') return progressingSince(...unmet, ready);
  return ready?.status === 'True' ? HEALTHY : undefined;
}

function references({ spec }: Provisioned) {
  const { group, kind, name } = (spec?.template?.spec ?? spec)?.nodeClassRef ?? {};
  return group && kind ? refTo({ apiVersion: `${group}/v1`, kind }, name, undefined) : [];
}

const common = {
  modes: ['addon.node-pool-not-ready'],
  health,
  // Karpenter gives up on a claim after 15 minutes, and starts another.
  patience: 10 * MINUTE,
  values: ({ metadata }: KubeObject) => ({ name: metadata.name }),
};

export const kinds: PackKind[] = [
  { ...clusterWide('karpenter.sh/v1', 'NodePool', 'nodepools'), ...common, references },
  { ...clusterWide('karpenter.sh/v1', 'NodeClaim', 'nodeclaims'), ...common, references },
  { ...clusterWide('karpenter.k8s.aws/v1', 'EC2NodeClass', 'ec2nodeclasses', 'ec2nc', 'ec2ncs'), ...common },
  { ...clusterWide('karpenter.azure.com/v1beta1', 'AKSNodeClass', 'aksnodeclasses', 'aksnc', 'aksncs'), ...common },
];
