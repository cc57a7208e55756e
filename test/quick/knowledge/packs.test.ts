import { describe, expect, test } from 'vitest';
import { diagnosed, event } from './live.ts';
import { ago, condition, custom, ownedBy } from './pack-objects.ts';

const idsOf = (objects, options) => diagnosed(objects, options).reports.map(({ id }) => id);
const stateOf = (object) => diagnosed([object]).subject.health.state;
const notReady = (reason, message, type = 'Ready') => ({ conditions: [condition(type, 'False', reason, message)] });
const ready = { conditions: [condition('Ready', 'True')] };

const crashing = (kind, name, metadata = {}) => {
  const workload = custom(
    kind === 'Job' ? 'batch/v1' : 'apps/v1',
    kind,
    name,
    { replicas: 1, template: { spec: { containers: [] } } },
    {
      conditions: [
        kind === 'Job'
          ? condition('Failed', 'True', 'BackoffLimitExceeded')
          : condition('Progressing', 'False', 'ProgressDeadlineExceeded'),
      ],
    },
  );
  return { ...workload, metadata: { ...workload.metadata, ...metadata } };
};

describe('cert-manager', () => {
  const issuerRef = { name: 'acme', kind: 'ClusterIssuer' };
  const issuer = (status = ready) => custom('cert-manager.io/v1', 'ClusterIssuer', 'acme', {}, status, null);
  const certificate = (status) =>
    custom('cert-manager.io/v1', 'Certificate', 'web', { issuerRef, secretName: 'web-tls' }, status);
  const issuing = certificate({
    conditions: [
      {
        ...condition('Ready', 'False', 'DoesNotExist', 'Issuing certificate as Secret does not exist'),
        lastTransitionTime: ago(1),
      },
      condition('Issuing', 'True'),
    ],
  });
  const chainBelow = (owner, reason) => {
    const request = ownedBy(
      owner,
      custom(
        'cert-manager.io/v1',
        'CertificateRequest',
        'web-1',
        { issuerRef },
        notReady('Pending', 'Waiting on certificate issuance from order shop/web-1-2'),
      ),
    );
    const order = ownedBy(
      request,
      custom('acme.cert-manager.io/v1', 'Order', 'web-1-2', { issuerRef }, { state: 'pending' }),
    );
    const challenge = ownedBy(
      order,
      custom(
        'acme.cert-manager.io/v1',
        'Challenge',
        'web-1-2-3',
        { issuerRef, dnsName: 'shop.example.com' },
        { state: 'pending', reason },
      ),
    );
    return [challenge, order, request];
  };
  const NOT_FOUND = "Waiting for HTTP-01 challenge propagation: wrong status code '404', expected '200'";

  test('a Certificate leads past its request and order to the Challenge', () => {
    const chain = chainBelow(issuing, NOT_FOUND);
    expect(diagnosed([issuing, issuer(), ...chain]).first).toMatchObject({
      id: 'addon.certificate-not-issued',
      causedBy: { kind: 'Challenge' },
    });
    expect(diagnosed([...chain, issuer()]).first.cause).toMatch(/shop\.example\.com .* 404/);
  });

  test('one that has only just been asked for is no finding', () => {
    expect(idsOf([issuing, issuer()])).toEqual([]);
    expect(stateOf(issuing)).toBe('progressing');
  });

  test('a missing issuer is named, and a failing one is blamed', () => {
    expect(diagnosed([issuing]).first.cause).toContain('ClusterIssuer acme, which does not exist');
    const broken = issuer(notReady('ErrRegisterACMEAccount', 'Failed to register ACME account: 400 invalidContact'));
    expect(diagnosed([issuing, broken]).first.causedBy).toMatchObject({ kind: 'ClusterIssuer', name: 'acme' });
    expect(diagnosed([broken]).first.cause).toContain('400 invalidContact');
  });

  test('a Ready certificate is expiring once its renewal is overdue, and says when it ends', () => {
    const renewing = (minutes) => certificate({ ...ready, renewalTime: ago(minutes), notAfter: ago(-20_000) });
    expect(idsOf([renewing(5), issuer()])).toEqual([]);
    const { reports } = diagnosed([renewing(600), issuer(), ...chainBelow(renewing(600), NOT_FOUND)]);
    expect(reports).toMatchObject([{ id: 'addon.certificate-expiring', causedBy: { kind: 'Challenge' } }]);
    expect(reports[0].cause).toContain(ago(-20_000));
  });
});

describe('External Secrets', () => {
  const failed = notReady('SecretSyncedError', 'could not get secret data from provider');
  const external = (status) =>
    custom('external-secrets.io/v1', 'ExternalSecret', 'pay', { secretStoreRef: { name: 'vault' } }, status);
  const store = (status) => custom('external-secrets.io/v1', 'SecretStore', 'vault', {}, status);
  const brokenStore = store(notReady('InvalidProviderConfig', 'unable to create client'));

  test('the provider’s words come from the latest Warning', () => {
    const object = external(failed);
    const events = [
      event(object, 'UpdateFailed', 'SecretStore "vault" is not ready', { age: 900 }),
      event(object, 'UpdateFailed', 'error processing spec.data[0] (key: shop/pay), err: Secret does not exist'),
    ];
    expect(diagnosed([object, store(ready)], { events }).first.cause).toBe('The store has no secret shop/pay.');
  });

  test('a failing store is blamed only by what fails too', () => {
    expect(diagnosed([external(failed), brokenStore]).first.causedBy).toMatchObject({ kind: 'SecretStore' });
    expect(idsOf([external(ready), brokenStore])).toEqual([]);
  });
});

describe('Argo CD', () => {
  const resources = [{ group: 'apps', version: 'v1', kind: 'Deployment', namespace: 'shop', name: 'cart' }];
  const application = (status, server = 'https://kubernetes.default.svc') =>
    custom(
      'argoproj.io/v1alpha1',
      'Application',
      'shop',
      { destination: { server } },
      { health: { status: 'Healthy' }, sync: { status: 'OutOfSync' }, ...status },
    );
  const degraded = { health: { status: 'Degraded' }, resources };
  const failedSync = (message, tasks) => ({
    operationState: { phase: 'Failed', message, syncResult: { resources: tasks } },
  });

  test('a degraded Application leads to its workload, unless that is in another cluster', () => {
    const cart = crashing('Deployment', 'cart');
    expect(diagnosed([application(degraded), cart]).first).toMatchObject({
      id: 'deploy.sync-failed',
      causedBy: { name: 'cart' },
    });
    expect(diagnosed([application(degraded, 'https://192.0.2.7'), cart]).first.causedBy).toBeUndefined();
  });

  test('one of another cluster names the resource that degrades it', () => {
    const told = resources.map((resource) => ({
      ...resource,
      health: { status: 'Degraded', message: 'past its deadline' },
    }));
    const { first } = diagnosed([application({ ...degraded, resources: told }, 'https://192.0.2.7')]);
    expect(first.cause).toMatch(/shop is degraded.*Deployment cart \(past its deadline\)/);
  });

  test('a failed hook leads to its Job', () => {
    const hook = {
      group: 'batch',
      version: 'v1',
      kind: 'Job',
      namespace: 'shop',
      name: 'migrate',
      hookPhase: 'Failed',
    };
    const status = failedSync('one or more synchronization tasks completed unsuccessfully', [hook]);
    expect(diagnosed([application(status), crashing('Job', 'migrate')]).first.causedBy).toMatchObject({ kind: 'Job' });
  });

  test('a refused object gets the mode of its error, until a revert makes it moot', () => {
    const status = failedSync(
      'one or more objects failed to apply, reason: Deployment.apps "cart" is invalid: spec.selector: Invalid value: {}: field is immutable',
    );
    expect(idsOf([application(status)])).toEqual(['deploy.immutable-field']);
    expect(idsOf([application({ ...status, sync: { status: 'Synced' } })])).toEqual([]);
  });

  test('an error condition counts, and a warning does not', () => {
    const told = (type, message) => idsOf([application({ conditions: [{ type, message }] })]);
    expect(told('ComparisonError', 'rpc error: code = Unknown desc = apps/cart: app path does not exist')).toEqual([
      'deploy.source-failed',
    ]);
    expect(told('OrphanedResourceWarning', 'Application has 2 orphaned resources')).toEqual([]);
  });
});

describe('Flux', () => {
  const kustomization = (status, spec) =>
    custom(
      'kustomize.toolkit.fluxcd.io/v1',
      'Kustomization',
      'apps',
      { sourceRef: { kind: 'GitRepository', name: 'fleet' }, ...spec },
      status,
    );
  const release = (status) => custom('helm.toolkit.fluxcd.io/v2', 'HelmRelease', 'cart', {}, status);
  const repository = custom(
    'source.toolkit.fluxcd.io/v1',
    'GitRepository',
    'fleet',
    { url: 'https://git.example.com/fleet' },
    notReady(
      'GitOperationFailed',
      "failed to checkout and determine revision: unable to clone 'https://git.example.com/fleet': authentication required",
    ),
  );

  test('a Kustomization leads to the source that it waits for', () => {
    const waiting = kustomization(notReady('ArtifactFailed', 'Source artifact not found, retrying in 30s'));
    expect(diagnosed([waiting, repository]).first).toMatchObject({
      id: 'deploy.source-failed',
      causedBy: { name: 'fleet' },
    });
    expect(diagnosed([repository]).first.cause).toContain('https://git.example.com/fleet refuses the login');
  });

  test('a failed health check leads to the workload, and not to a source that fails beside it', () => {
    const unhealthy = kustomization(
      notReady(
        'HealthCheckFailed',
        "health check failed after 5m0s: timeout waiting for: [Deployment/shop/cart status: 'InProgress']",
      ),
    );
    expect(diagnosed([unhealthy, repository, crashing('Deployment', 'cart')]).first.causedBy).toMatchObject({
      name: 'cart',
    });
  });

  test('a HelmRelease that was rolled back leads to its failed hook', () => {
    const conditions = [
      condition(
        'Ready',
        'False',
        'RollbackSucceeded',
        'Helm rollback to previous release shop/cart.v3 with chart cart@1.0.0 succeeded',
      ),
      condition(
        'Released',
        'False',
        'UpgradeFailed',
        'Helm upgrade failed for release shop/cart with chart cart@1.1.0: pre-upgrade hooks failed: 1 error occurred:\n\t* job migrate failed: BackoffLimitExceeded',
      ),
    ];
    expect(diagnosed([release({ conditions }), crashing('Job', 'migrate')]).first.causedBy).toMatchObject({
      kind: 'Job',
      name: 'migrate',
    });
  });

  test('a HelmRelease that timed out leads to the workload of its release', () => {
    const timedOut = release(
      notReady(
        'InstallFailed',
        'Helm install failed for release shop/cart with chart cart@1.1.0: context deadline exceeded',
      ),
    );
    const own = crashing('Deployment', 'api', { annotations: { 'meta.helm.sh/release-name': 'cart' } });
    expect(diagnosed([timedOut, crashing('Deployment', 'other'), own]).first.causedBy).toMatchObject({ name: 'api' });
  });

  test('a suspended one is off, whatever it last said', () => {
    const suspended = kustomization(notReady('BuildFailed', 'kustomize build failed'), { suspend: true });
    expect([stateOf(suspended), ...idsOf([suspended])]).toEqual(['off']);
  });
});

describe('Gateway API', () => {
  const route = (...conditions) =>
    custom(
      'gateway.networking.k8s.io/v1',
      'HTTPRoute',
      'cart',
      { parentRefs: [{ name: 'edge' }] },
      conditions.length
        ? { parents: [{ parentRef: { name: 'edge' }, controllerName: 'example.com/edge', conditions }] }
        : undefined,
    );

  test('a route tells of the Gateway that refuses it, or that does not exist', () => {
    expect(diagnosed([route(condition('Accepted', 'False', 'NotAllowedByListeners', 'no'))]).first.cause).toContain(
      'Gateway edge',
    );
    expect(diagnosed([route()]).first.cause).toContain('Gateway edge, which does not exist');
  });

  test('a refusal of an earlier generation is no finding', () => {
    expect(stateOf(route({ ...condition('Accepted', 'False', 'NoMatchingParent'), observedGeneration: 0 }))).toBe(
      'progressing',
    );
  });

  test.each([
    [1, '1970-01-01T00:00:00Z', 'progressing'],
    [43_200, '1970-01-01T00:00:00Z', 'failing'],
    [43_200, ago(1), 'progressing'],
  ])('a Gateway that is %i minutes old and pending since %s is %s', (age, lastTransitionTime, state) => {
    const conditions = [
      { ...condition('Accepted', 'Unknown', 'Pending', 'Waiting for controller'), lastTransitionTime },
    ];
    const gateway = custom('gateway.networking.k8s.io/v1', 'Gateway', 'edge', {}, { conditions });
    expect(stateOf({ ...gateway, metadata: { ...gateway.metadata, creationTimestamp: ago(age) } })).toBe(state);
  });

  test('a listener without its Secret leads to the Certificate', () => {
    const spec = { listeners: [{ name: 'https', tls: { certificateRefs: [{ name: 'web-tls' }] } }] };
    const listeners = [
      { name: 'https', ...notReady('InvalidCertificateRef', 'Secret does not exist', 'ResolvedRefs') },
    ];
    const gateway = custom('gateway.networking.k8s.io/v1', 'Gateway', 'edge', spec, { listeners });
    const certificate = custom(
      'cert-manager.io/v1',
      'Certificate',
      'web',
      { secretName: 'web-tls' },
      notReady('Failed', 'no'),
    );
    expect(diagnosed([gateway, certificate]).first.causedBy).toMatchObject({ kind: 'Certificate' });
  });
});

describe('backups', () => {
  const nightly = (name, phase) => {
    const backup = custom('velero.io/v1', 'Backup', name, {}, { phase, errors: 2, completionTimestamp: ago(1) });
    return { ...backup, metadata: { ...backup.metadata, labels: { 'velero.io/schedule-name': 'nightly' } } };
  };

  test('a failed one-off run is no alert once it is old', () => {
    const restore = custom('velero.io/v1', 'Restore', 'drill', {}, { phase: 'Failed', completionTimestamp: ago(3000) });
    const old = { ...restore, metadata: { ...restore.metadata, creationTimestamp: ago(3010) } };
    expect(diagnosed([old]).reports).toMatchObject([{ id: 'addon.backup-failed', alerts: false }]);
  });

  test('a failed run alerts until a later one has ended', () => {
    const failed = nightly('nightly-1', 'PartiallyFailed');
    expect(diagnosed([failed, nightly('nightly-2', 'InProgress')]).reports).toMatchObject([
      { id: 'addon.backup-failed' },
    ]);
    const { alerts, first } = diagnosed([failed, nightly('nightly-2', 'Completed')]);
    expect(alerts).toEqual([]);
    expect(first.next[0]).toContain('velero backup logs nightly-1');
  });
});

const CNPG = ['postgresql.cnpg.io/v1', 'Cluster'];
const CLAIM = ['karpenter.sh/v1', 'NodeClaim'];
const SCALED = ['keda.sh/v1alpha1', 'ScaledObject'];
const SNAPSHOT = ['snapshot.storage.k8s.io/v1', 'VolumeSnapshot'];
const WELL = { phase: 'Cluster in healthy state' };
const having = (...conditions) => ({ conditions: conditions.map((it) => condition(...it)) });

test.each([
  [
    ['bitnami.com/v1alpha1', 'SealedSecret'],
    notReady(undefined, 'no key could decrypt secret (url)', 'Synced'),
    'addon.secret-not-synced',
    'another cluster',
  ],
  [
    SCALED,
    notReady('ScaledObjectCheckFailed', "ScaledObject doesn't have correct scaleTargetRef specification"),
    'addon.scaler-failed',
    'cannot find',
  ],
  [
    SCALED,
    having(
      ['Ready', 'True'],
      ['Fallback', 'True', 'FallbackExists', 'At least one trigger is falling back on this scaled object'],
    ),
    'addon.scaler-failed',
    'cannot read a trigger',
  ],
  [
    ['karpenter.k8s.aws/v1', 'EC2NodeClass'],
    notReady('SubnetsNotFound', 'SubnetSelector did not match any Subnets', 'SubnetsReady'),
    'addon.node-pool-not-ready',
    'Subnet selector',
  ],
  [
    CLAIM,
    having(['Launched', 'Unknown', 'VCPULimitExceeded', 'vCPU quota exceeded'], ['Ready', 'Unknown']),
    'addon.node-pool-not-ready',
    'vCPU quota',
  ],
  [
    ['velero.io/v1', 'BackupStorageLocation'],
    { phase: 'Unavailable', message: 'BackupStorageLocation "default" is unavailable: NoSuchBucket' },
    'addon.backup-failed',
    'NoSuchBucket',
  ],
  [
    SNAPSHOT,
    { readyToUse: false, error: { message: 'cannot find default snapshot class' } },
    'addon.backup-failed',
    'no snapshot class',
  ],
  [
    CNPG,
    { ...WELL, ...notReady('ContinuousArchivingFailing', 'exit status 4', 'ContinuousArchiving') },
    'addon.backup-failed',
    'cannot archive its WAL',
  ],
  [
    ['postgresql.cnpg.io/v1', 'Backup'],
    { phase: 'failed', error: 'exit status 4' },
    'addon.backup-failed',
    'exit status 4',
  ],
])('%j with %j is %s', ([apiVersion, kind], status, id, words) => {
  const { reports } = diagnosed([custom(apiVersion, kind, 'main', {}, status)]);
  expect(reports).toMatchObject([{ id, cause: expect.stringContaining(words) }]);
});

test.each([
  [SCALED, having(['Ready', 'True'], ['Active', 'False', 'ScalerNotActive'], ['Fallback', 'False']), 'healthy'],
  [SCALED, having(['Ready', 'False'], ['Paused', 'True']), 'off'],
  [CLAIM, having(['Ready', 'True'], ['Drifted', 'True'], ['Consolidatable', 'False']), 'healthy'],
  [
    CLAIM,
    having(
      ['Launched', 'True'],
      ['Registered', 'Unknown', 'NodeNotFound', 'Node not registered with cluster'],
      ['Ready', 'Unknown'],
    ),
    'progressing',
  ],
  [
    SNAPSHOT,
    { readyToUse: false, error: { message: 'the object has been modified; please apply your changes' } },
    'progressing',
  ],
  [CNPG, { ...WELL, ...notReady('BackupStarted', 'New Backup starting up', 'LastBackupSucceeded') }, 'healthy'],
])('%j with %j is %s, and no finding', ([apiVersion, kind], status, state) => {
  const object = custom(apiVersion, kind, 'main', {}, status);
  expect([stateOf(object), ...idsOf([object])]).toEqual([state]);
});

test('a repeated Warning counts against a good status only if it is the later', () => {
  const sealed = custom('bitnami.com/v1alpha1', 'SealedSecret', 'pay', {}, having(['Synced', 'True']));
  const warned = (age) =>
    idsOf([sealed], {
      events: [event(sealed, 'ErrUnsealFailed', 'Failed to unseal: no key could decrypt secret', { age, count: 6 })],
    });
  expect([warned(5), warned(300)]).toEqual([['addon.secret-not-synced'], []]);
});

describe('Istio', () => {
  const running = (name, isReady = true) => ({
    name,
    ready: isReady,
    restartCount: 0,
    state: { running: { startedAt: ago(5) } },
  });
  const done = (name) => ({
    name,
    ready: false,
    restartCount: 0,
    state: { terminated: { exitCode: 0, finishedAt: ago(4) } },
  });
  const waiting = (name) => ({
    name,
    ready: false,
    restartCount: 0,
    state: { waiting: { reason: 'PodInitializing' } },
  });
  const named = (statuses) => statuses.map(({ name }) => ({ name }));
  const pod = (inits, containers, restartPolicy = 'Always') =>
    custom(
      'v1',
      'Pod',
      'cart',
      { restartPolicy, nodeName: 'worker', initContainers: named(inits), containers: named(containers) },
      {
        phase: 'Running',
        ...notReady(),
        initContainerStatuses: inits,
        containerStatuses: containers,
      },
    );
  const NO_CONFIG = {
    'istio-proxy': ['warn Envoy proxy is NOT ready: config not received from XDS server (is Istiod running?)'],
  };
  const REFUSED = { migrate: ['dial tcp 10.96.7.7:5432: connect: connection refused'] };

  test.each([
    ['a proxy with no configuration', pod([], [running('cart'), running('istio-proxy', false)]), NO_CONFIG, 'istiod'],
    ['a finished Job', pod([], [done('cart'), running('istio-proxy')], 'Never'), {}, 'never completes'],
    [
      'an init container behind the redirect',
      pod([done('istio-init'), running('migrate', false)], [waiting('istio-proxy')]),
      REFUSED,
      'migrate has no network',
    ],
  ])('explains %s', (_, object, logs, words) => {
    expect(diagnosed([object], { logs }).first).toMatchObject({
      id: 'addon.mesh-sidecar',
      cause: expect.stringContaining(words),
    });
  });

  test.each([
    ['a proxy that has since become ready', pod([], [running('cart', false), running('istio-proxy')]), NO_CONFIG],
    [
      'an init container ahead of the redirect',
      pod([running('migrate', false), waiting('istio-init')], [waiting('istio-proxy')]),
      REFUSED,
    ],
  ])('is not blamed for %s', (_, object, logs) => {
    expect(idsOf([object], { logs })).not.toContain('addon.mesh-sidecar');
  });
});

test('another kind’s Warning in a deploy tool’s words stays unknown', () => {
  const object = custom('example.com/v1', 'Mirror', 'main', {}, {});
  const events = [event(object, 'ApplyFailed', 'Service "main" is invalid: spec.ports: Required value', { count: 5 })];
  expect(idsOf([object], { events })).toEqual(['unknown.warning']);
});
