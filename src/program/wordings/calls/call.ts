import type { ErrorKind, ErrorValues, Surroundings, Wording } from '../../error.ts';
import { anyCase, anyOf } from '../compose.ts';
import { endpointIn } from './endpoint.ts';
import { protocolIn } from './protocols.ts';

/** Calls that Kubernetes or a deployment tool made, which a program at most passes on. Each has a mode of its own. */
const NOT_A_PROGRAMS_CALL = [
  /pull(?:ing)? (?:and unpack )?image|ErrImagePull|ImagePullBackOff|resolve reference|docker pull|docker\.io|\/v2\/"|\/v2\/\S{1,200}\/manifests\//,
  /calling (?:admission )?webhook|\/(?:mutat|validat)\S{0,200}\?timeout=|conversion webhook|(?:iveness|eadiness|tartup) probe|probeType=/,
  /Kubernetes cluster unreachable|connection to the server \S{1,200} was refused|Unable to connect to the server/,
  /current server API group list|must be logged in to the server|pod sandbox|MountVolume|AttachVolume/,
  /Unable to (?:attach or )?mount volumes|\bcni\.go|ClusterInformation|plugin\/errors: 2 |dial unix|(?:containerd|docker|crio|csi|kubelet)\.sock/,
];

function readCall({ before, match, after }: Surroundings): ErrorValues {
  const line = before + match + after;
  const { host, address, port } = endpointIn(line, before.length);
  const user = /\b(?:user(?:name)?|role|principal)(?:[ =:]{1,2}['"‘[]|: )([^'"’\]\s]{0,79}[^'"’\]\s.,])/i.exec(
    line,
  )?.[1];
  return { host, address, port: port?.toString(), protocol: protocolIn(line)?.name, user };
}

type Extras = Pick<Wording, 'with' | 'unless' | 'confidence' | 'vague'>;

/** A wording of a failed call. Its patterns are alternatives, and case makes no difference. */
export function call(kind: ErrorKind, reason: string, patterns: RegExp[], extras: Extras = {}): Wording {
  const unless = anyCase(anyOf(...NOT_A_PROGRAMS_CALL, ...(extras.unless ? [extras.unless] : [])));
  return { kind, reason, pattern: anyCase(anyOf(...patterns)), read: readCall, ...extras, unless };
}
