import { beforeAll, describe, expect, test } from 'vitest';
import { stringify } from 'yaml';
import {
  application,
  chartFiles,
  configMap,
  deployment,
  edit,
  failure,
  fluxKustomization,
  fluxSource,
  GIT_REPOSITORY,
  namesOf,
  objectsOf,
  REPO,
  rendered,
  renderersOnPath,
  tryRender,
} from './fixtures.ts';

beforeAll(renderersOnPath);

const imageOf = (object) => object.spec.template.spec.containers[0].image;
const variable = (expression) => `$\{${expression}}`;
const replicasPatch = (count) => stringify([{ op: 'replace', path: '/spec/replicas', value: count }]);

describe('a plain directory', () => {
  const files = {
    'app/a.yaml':
      `\uFEFF${stringify(deployment('a'))}---\n# nothing\n--- # next\n${stringify(deployment('b'))}`.replaceAll(
        '\n',
        '\r\n',
      ),
    'app/c.json': JSON.stringify(
      { apiVersion: 'v1', kind: 'List', metadata: {}, items: [deployment('c')] },
      null,
      '\t',
    ),
    'app/deep/er/d.yml': deployment('d'),
    'app/e.yaml': { link: '../shared/e.yaml' },
    'app/notes.txt': deployment('text'),
    'app/values.yaml': 'size: {{ not yaml',
    'app/skipped.yaml': `# +argocd:skip-file-rendering\n${stringify(deployment('skipped'))}`,
    'shared/e.yaml': deployment('e'),
  };

  test.each([
    [undefined, 'abce'],
    [{ recurse: true }, 'abcde'],
    [{ recurse: true, include: '*.yml' }, 'd'],
    [{ recurse: true, exclude: '{deep/*,[a-c].y?ml}' }, 'ce'],
  ])('with %j holds %s', async (directory, names) => {
    expect(await namesOf(application({ directory }), files)).toEqual([...names]);
  });

  test('reads UTF-16 in either byte order', async () => {
    const utf16 = (name) => Buffer.from(`\uFEFF${stringify(deployment(name))}`, 'utf16le');
    const saved = { 'app/a.yaml': utf16('a'), 'app/b.yaml': utf16('b').swap16() };
    expect(await namesOf(application(), saved)).toEqual(['a', 'b']);
  });

  test('an edit reaches a file through its link, may add a file, and leaves a tag alone', async () => {
    const edits = [edit('shared/e.yaml', deployment('changed')), edit('app/f.yaml', deployment('added'))];
    const { objects } = await rendered(application(), files, { edits });
    expect(objects.slice(3).map(({ object, file }) => [object.metadata.name, file.path])).toEqual([
      ['changed', 'shared/e.yaml'],
      ['added', 'app/f.yaml'],
    ]);
    expect(await namesOf(application({ targetRevision: 'v1' }), files, { edits })).toEqual([...'abce']);
  });

  test.each([
    [{ 'app/main.jsonnet': '{}' }, 'unsupported', 'Jsonnet'],
    [{ 'app/a.yaml': 'apiVersion: v1\nkind: [\nmetadata:' }, 'broken', '"app/a.yaml" is not valid YAML'],
    [{ 'other/a.yaml': '' }, 'broken', 'no folder "app"'],
  ])('%j gives a reason', async (tree, kind, words) => {
    expect(await tryRender(application(), tree)).toEqual(failure(kind, words));
  });
});

describe('Kustomize under Argo CD', () => {
  const files = {
    'base/kustomization.yaml': { resources: ['web.yaml'] },
    'base/web.yaml': deployment(),
    'app/kustomization.yml': {
      bases: ['../base'],
      namePrefix: 'old-',
      images: [{ name: 'web', newName: 'mirror/web', newTag: '2' }],
    },
    'extra/kustomization.yaml': {
      apiVersion: 'kustomize.config.k8s.io/v1alpha1',
      kind: 'Component',
      commonAnnotations: { extra: 'added' },
    },
  };

  test.each([
    [{ ...files, ...chartFiles('app/') }, {}, 'kustomize'],
    [chartFiles('app/'), { directory: { recurse: false } }, 'helm'],
    [files, { directory: { recurse: true } }, 'directory'],
  ])('case %# is detected', async (tree, source, tool) => {
    expect((await rendered(application(source), tree)).recipe.tool).toBe(tool);
  });

  test("the Application's options replace the kustomization's", async () => {
    const kustomize = {
      ...{
        namePrefix: 'new-',
        namespace: 'there',
        replicas: [{ name: 'web', count: '3' }],
        commonLabels: { app: '$ARGOCD_APP_NAME' },
      },
      ...{ components: ['../extra', '../absent'], ignoreMissingComponents: true },
      patches: [
        { target: { kind: 'Deployment' }, patch: stringify([{ op: 'add', path: '/spec/paused', value: true }]) },
      ],
    };
    const { objects, inputs } = await rendered(application({ kustomize }), files);
    expect(objects[0].object).toMatchObject({
      metadata: { name: 'new-web', namespace: 'there', annotations: { extra: 'added' } },
      spec: { replicas: 3, paused: true, selector: { matchLabels: { app: 'shop' } } },
    });
    expect(inputs.map(({ path }) => path).sort()).toEqual(Object.keys(files).sort());
  });

  test.each([
    ['web:3', 'web:3'],
    ['web=*:3', 'mirror/web:3'],
    ['web=host:5000/web', 'host:5000/web:1'],
    ['web=other@sha256:ab', 'other@sha256:ab'],
  ])('the image %s gives %s', async (image, result) => {
    expect((await objectsOf(application({ kustomize: { images: [image] } }), files)).map(imageOf)).toEqual([result]);
  });

  test("override files win, the Application's own last, and can't move the source", async () => {
    const { objects, recipe } = await rendered(application({ kustomize: { images: ['web:3'], nameSuffix: '-a' } }), {
      ...files,
      'app/.argocd-source.yaml': { path: 'base', kustomize: { images: ['web:4'], nameSuffix: null } },
      'app/.argocd-source-shop.yaml': { kustomize: { images: ['web:5'] } },
    });
    expect([objects[0].object.metadata.name, imageOf(objects[0].object)]).toEqual(['old-web', 'web:5']);
    expect(recipe.overlay.origin).toMatchObject({
      file: { path: 'app/.argocd-source-shop.yaml' },
      field: ['kustomize'],
    });
  });

  test('every kind of file that a kustomization names is found', async () => {
    const patch = (spec) => ({ apiVersion: 'apps/v1', kind: 'Deployment', metadata: { name: 'web' }, spec });
    const target = { kind: 'Deployment', name: 'web' };
    const [web, settings] = await objectsOf(application(), {
      ...files,
      'app/kustomization.yml': {
        ...{ resources: ['../base'], sortOptions: { order: 'fifo' }, transformers: ['../plugins'] },
        configMapGenerator: [{ name: 'settings', files: ['conf/a.txt', 'b=conf/a.txt'], envs: ['../shared.env'] }],
        patches: [{ path: 'one.yaml' }],
        patchesStrategicMerge: ['two.yaml', stringify(patch({ three: 3 }))],
        patchesJson6902: [{ target, path: 'replicas.yaml' }],
        replacements: [{ path: 'copy.yaml' }],
      },
      ...{ 'app/one.yaml': patch({ one: 1 }), 'app/two.yaml': patch({ two: 2 }), 'app/four.yaml': patch({ four: 4 }) },
      ...{ 'app/conf/a.txt': 'A', 'shared.env': 'C=1\n', 'app/replicas.yaml': replicasPatch(5) },
      'app/copy.yaml': {
        source: { kind: 'ConfigMap', fieldPath: 'data.b' },
        targets: [{ select: target, fieldPaths: ['spec.copied'], options: { create: true } }],
      },
      'plugins/kustomization.yaml': { resources: ['patch.yaml'] },
      'plugins/patch.yaml': {
        apiVersion: 'builtin',
        kind: 'PatchTransformer',
        metadata: { name: 'four' },
        path: 'four.yaml',
      },
    });
    expect(web.spec).toMatchObject({ one: 1, two: 2, three: 3, four: 4, replicas: 5, copied: 'A' });
    expect(settings.data).toEqual({ 'a.txt': 'A', b: 'A', C: '1' });
  });

  test('a remote base comes from its listed repository', async () => {
    const others = { 'https://git.test/shop/base': files };
    const tree = { 'app/kustomization.yaml': { resources: ['https://git.test/shop/base//app?ref=v1'] } };
    expect(await namesOf(application(), tree, { others })).toEqual(['old-web']);
  });

  test('helmCharts are rendered, and then patched', async () => {
    const helmCharts = [{ name: 'web', releaseName: 'one', valuesFile: 'v.yaml', valuesInline: { b: 'inline' } }];
    const tree = {
      'app/kustomization.yaml': { namePrefix: 'p-', helmCharts },
      'app/v.yaml': { a: 'file', b: 'file' },
      ...chartFiles('app/charts/web/'),
    };
    expect(await objectsOf(application(), tree)).toMatchObject([
      { metadata: { name: 'p-one-web' }, seen: { a: 'file', b: 'inline' } },
    ]);
    expect(await tryRender(fluxKustomization(), tree)).toEqual(failure('broken', 'helmCharts'));
  });

  test("kustomize's complaint names the repository's files", async () => {
    const outcome = await tryRender(application(), { ...files, 'base/web.yaml': 'kind: Deployment\n' });
    expect(outcome).toEqual(failure('broken', 'base/web.yaml'));
    expect(outcome.reason).not.toMatch(/staged|podmedic-render/);
  });
});

describe('a Flux Kustomization', () => {
  const files = {
    'app/web.yaml': deployment(),
    'app/data.json': JSON.stringify(deployment('json')),
    'app/deep/loose.yml': deployment('loose'),
    'app/own/kustomization.yaml': { resources: ['listed.yaml'] },
    'app/own/listed.yaml': deployment('listed'),
    'app/own/unlisted.yaml': deployment('unlisted'),
    'app/.sops.yaml': { creation_rules: [] },
    'app/drafts/draft.yaml': deployment('draft'),
    '.sourceignore': 'drafts/\n',
  };

  test('with no kustomization takes every YAML file that is not ignored', async () => {
    expect((await namesOf(fluxKustomization(), files)).sort()).toEqual(['listed', 'loose', 'web']);
    const objects = [fluxSource('GitRepository', { url: REPO, ignore: '/*\n!/app\n/app/deep\n.sops.yaml' })];
    expect((await namesOf(fluxKustomization(), files, { objects })).sort()).toEqual(['listed', 'web']);
    expect(await namesOf(fluxKustomization(), { 'app/README.md': '' })).toEqual([]);
  });

  test('adds its own settings to the kustomization', async () => {
    const spec = {
      ...{ targetNamespace: 'prod', images: [{ name: 'web', newTag: '3' }], commonMetadata: { labels: { team: 'a' } } },
      patches: [{ target: { kind: 'Deployment' }, patch: replicasPatch(4) }],
    };
    const kustomization = {
      namespace: 'old',
      resources: ['web.yaml'],
      images: [{ name: 'web', newName: 'mirror/web', newTag: '2' }],
    };
    const [web] = await objectsOf(fluxKustomization(spec), { ...files, 'app/kustomization.yaml': kustomization });
    expect(web).toMatchObject({ metadata: { namespace: 'prod', labels: { team: 'a' } }, spec: { replicas: 4 } });
    expect(imageOf(web)).toBe('mirror/web:3');
  });

  test('fills in variables, and leaves those that a Secret may hold', async () => {
    const data = {
      count: variable('COUNT'),
      size: variable('SIZE'),
      key: variable('KEY'),
      mode: variable('MODE:=fast'),
    };
    const annotations = { 'kustomize.toolkit.fluxcd.io/substitute': 'disabled' };
    const tree = {
      'app/a.yaml': configMap('a', data),
      'app/b.yaml': { ...configMap('b', data), metadata: { name: 'b', namespace: 'ops', annotations } },
    };
    const objects = [GIT_REPOSITORY, configMap('vars', { COUNT: '1', SIZE: 'big' })];
    const from = (...more) =>
      fluxKustomization({
        postBuild: { substitute: { COUNT: '2' }, substituteFrom: [{ kind: 'ConfigMap', name: 'vars' }, ...more] },
      });
    const filled = { count: 2, size: 'big', key: null, mode: 'fast' };
    expect((await objectsOf(from(), tree, { objects })).map((object) => object.data)).toEqual([filled, data]);
    const hidden = await rendered(from({ kind: 'Secret', name: 'keys' }), tree, { objects });
    expect(hidden.objects[0].object.data).toEqual({ ...filled, key: data.key });
    expect(hidden.caveats).toEqual(['The variables in Secret keys were not read.']);
  });

  test('renders beside a file that SOPS encrypted, but takes no edit to it', async () => {
    const sealed = {
      ...configMap('sealed', { a: 'ENC[AES256_GCM,data:AA==,type:str]' }),
      sops: { mac: 'ENC[AES256_GCM,data:AA==]' },
    };
    const tree = { 'app/web.yaml': deployment(), 'app/sealed.yaml': sealed };
    expect((await rendered(fluxKustomization(), tree)).caveats).toEqual([expect.stringContaining('SOPS')]);
    expect(await tryRender(fluxKustomization(), tree, { edits: [edit('app/sealed.yaml', sealed)] })).toEqual(
      failure('unsupported', 'SOPS'),
    );
  });
});
