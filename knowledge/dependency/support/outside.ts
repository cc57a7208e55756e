import { isAddress } from '../../../src/network/addresses.ts';
import { type Connection, judgeConnection } from '../../../src/network/policies.ts';
import { hedged, judgeBlock, WAS_ANSWERED } from './blocked.ts';
import { type Judgement, serviceName, settingProposals, type Trace, UNEXPLAINED } from './trace.ts';

/** The policy that keeps a call from leaving the cluster, if one does. */
export function judgeOutside(trace: Trace, to: Connection['to'], port: number | undefined): Judgement | undefined {
  const { view, call, host } = trace;
  if (WAS_ANSWERED.includes(call.failure)) return undefined;
  const { block } = judgeConnection(view, { from: call.container.pod, to, port, protocol: 'TCP' });
  return block && hedged(trace, judgeBlock(trace, block, host));
}

export function judgeBeyond(trace: Trace): Judgement {
  const { destination, call, port, mayRead } = trace;
  if (destination.type === 'unknown')
    return { ...UNEXPLAINED, cause: `The Services could not be read: ${destination.why}.` };
  const address = isAddress(destination.host) ? destination.host : call.address;
  const alias = destination.aliases.findLast(({ metadata }) => mayRead(metadata.namespace));
  const what = alias
    ? `The ${serviceName(trace, alias)} is an ExternalName for ${destination.host}, outside the cluster`
    : isAddress(trace.host)
      ? 'No Service, and no pod nearby, has that address'
      : 'That is outside the cluster';
  return (
    judgeOutside(trace, { address }, port) ?? {
      ...UNEXPLAINED,
      cause: `${what}, and no NetworkPolicy is seen to forbid the call.`,
      proposals: settingProposals(trace),
    }
  );
}
