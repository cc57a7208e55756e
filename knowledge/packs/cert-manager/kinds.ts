import { failing, HEALTHY, type Health } from '../../../src/kinds/entry.ts';
import { conditionOf, conditionsOf, type KubeObject, timeOf } from '../../../src/objects/kinds.ts';
import { HOUR, MINUTE } from '../../../src/text/duration.ts';
import { clusterWide, failingSince, namespaced, type PackKind, progressingSince, refTo } from '../support/pack-kind.ts';

interface Issued extends KubeObject {
  spec?: { issuerRef?: { name?: string; kind?: string; group?: string }; secretName?: string; dnsName?: string };
  status?: { notAfter?: string; renewalTime?: string; state?: string; reason?: string };
}

const CORE = 'cert-manager.io/v1';
const ACME = 'acme.cert-manager.io/v1';
const ISSUER = namespaced(CORE, 'Issuer', 'issuers', 'iss');
const CLUSTER_ISSUER = clusterWide(CORE, 'ClusterIssuer', 'clusterissuers', 'ciss');
const REQUEST = namespaced(CORE, 'CertificateRequest', 'certificaterequests', 'cr', 'crs');
const ORDER = namespaced(ACME, 'Order', 'orders');
const CHALLENGE = namespaced(ACME, 'Challenge', 'challenges');

/** Another group's issuer is an external one, whose scope and version only its own CRD knows. */
function references({ spec, metadata }: Issued) {
  const { name, kind, group = 'cert-manager.io' } = spec?.issuerRef ?? {};
  if (group && group !== 'cert-manager.io') return [];
  return refTo(kind === 'ClusterIssuer' ? CLUSTER_ISSUER : ISSUER, name, metadata.namespace);
}

/** A renewal takes minutes, so it gets an hour, or less for a certificate that lives only hours. */
function isRenewalOverdue({ status }: Issued, now: number | undefined): boolean {
  const [renewal, end] = [timeOf(status?.renewalTime), timeOf(status?.notAfter)];
  if (now === undefined || renewal === undefined || end === undefined) return false;
  return now > renewal + Math.min(HOUR, (end - renewal) / 4);
}

function certificateHealth(certificate: Issued, now: number | undefined): Health | undefined {
  const [ready, issuing] = [conditionOf(certificate, 'Ready'), conditionOf(certificate, 'Issuing')];
  const failed = issuing?.status === 'False' && issuing.reason === 'Failed' ? [issuing] : [];
  if (isRenewalOverdue(certificate, now)) {
    const { renewalTime, notAfter } = certificate.status ?? {};
    const message = `It was due at ${renewalTime}, and the certificate is valid until ${notAfter}.`;
    const overdue = { type: 'Renewal', status: 'overdue', message, lastTransitionTime: renewalTime };
    return failingSince(overdue, ...failed, ...(ready?.status === 'False' ? [ready] : []));
  }
  if (failed.length || ready?.reason === 'Expired') return failingSince(...failed, ...(ready ? [ready] : []));
  if (ready?.status === 'True') return HEALTHY;
  return issuing?.status === 'True' ? progressingSince(ready ?? issuing) : undefined;
}

function requestHealth(request: KubeObject): Health | undefined {
  const refusals = conditionsOf(request).filter(
    ({ type, status }) => /^(Denied|InvalidRequest)$/.test(type) && status === 'True',
  );
  if (refusals.length) return failingSince(...refusals);
  const ready = conditionOf(request, 'Ready');
  if (!ready) return undefined;
  if (ready.status === 'True') return HEALTHY;
  // "Pending" stands for waiting on an order as well as for an issuer that is missing or cannot sign.
  const isWaiting = ready.reason === 'Pending' && !/not found|does not have|Failed|Error/.test(ready.message ?? '');
  return isWaiting ? progressingSince(ready) : failingSince(ready);
}

/** An Order or a Challenge. A pending one gives a reason only when a step has gone wrong, or is waited for. */
function acmeHealth({ status: { state = 'pending', reason } = {}, metadata }: Issued): Health {
  if (state === 'valid') return HEALTHY;
  const told = { type: 'state', status: state, message: reason, lastTransitionTime: metadata.creationTimestamp };
  return reason || /^(?:invalid|expired|errored)$/.test(state) ? failing(told) : progressingSince(told);
}

const NOT_ISSUED = { modes: ['addon.certificate-not-issued'], patience: 10 * MINUTE };

export const kinds: PackKind[] = [
  {
    ...namespaced(CORE, 'Certificate', 'certificates', 'cert', 'certs'),
    ...NOT_ISSUED,
    modes: ['addon.certificate-not-issued', 'addon.certificate-expiring'],
    mode: (certificate, now) =>
      isRenewalOverdue(certificate, now) || conditionOf(certificate, 'Ready')?.reason === 'Expired'
        ? 'addon.certificate-expiring'
        : 'addon.certificate-not-issued',
    lead: (certificate: Issued, now) =>
      isRenewalOverdue(certificate, now)
        ? `The Certificate ${certificate.metadata.name} runs out at ${certificate.status?.notAfter}. Its renewal is overdue, and`
        : undefined,
    health: certificateHealth,
    children: [REQUEST],
    references,
    secret: ({ spec }: Issued) => spec?.secretName,
    values: ({ metadata, status }: Issued) => ({
      name: metadata.name,
      certificate: metadata.name,
      notAfter: status?.notAfter,
    }),
  },
  { ...REQUEST, ...NOT_ISSUED, health: requestHealth, children: [ORDER], references },
  { ...ORDER, ...NOT_ISSUED, health: acmeHealth, children: [CHALLENGE], references },
  {
    ...CHALLENGE,
    ...NOT_ISSUED,
    health: acmeHealth,
    references,
    values: ({ spec }: Issued) => ({ domain: spec?.dnsName }),
  },
  { ...ISSUER, ...NOT_ISSUED },
  { ...CLUSTER_ISSUER, ...NOT_ISSUED },
];
