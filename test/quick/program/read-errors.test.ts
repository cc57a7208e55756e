import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { builtInModes } from '../../../knowledge/index.ts';
import { errorsInLog } from '../../../src/diagnosis/error-clues.ts';
import { listenersIn, loopbackOnly } from '../../../src/program/listening.ts';
import { readErrors } from '../../../src/program/read-errors.ts';
import { WORDINGS } from '../../../src/program/wordings/index.ts';
import { redact } from '../../../src/redact/redact.ts';

const read = (log) =>
  errorsInLog(
    redact(log)
      .split('\n')
      .map((text) => ({ at: 0, text })),
  );
const blamed = (...lines) => read(lines.join('\n')).find(({ passed }) => !passed);

test.each([
  ['sh: DB_PASSWORD: parameter not set', 'env-missing', { variable: 'DB_PASSWORD' }],
  ['run.sh: line 3: API_TOKEN: unbound variable', 'env-missing', { variable: 'API_TOKEN' }],
  ['app.rb:2:in `fetch\': key not found: "SMTP_HOST" (KeyError)', 'env-missing', { variable: 'SMTP_HOST' }],
  ['Error: PORT environment variable is required', 'env-missing', { variable: 'PORT' }],
  ['{"level":"fatal","msg":"env var \\"REGION\\" is not set"}', 'env-missing', { variable: 'REGION' }],
  [
    '1 validation error for Settings\nqueue_url\n  Field required [type=missing]',
    'env-missing',
    { variable: 'queue_url' },
  ],
  ['LEDGER_URL must be set: NotPresent', 'env-missing', { variable: 'LEDGER_URL' }],
  ['ERROR Please set the Environment Variable "token"', 'env-missing', { variable: 'token' }],
  ['ERROR Please set the ENVIRONMENT VARIABLE "token"', 'env-missing', { variable: 'token' }],
  ['ERROR LEDGER_URL Is Not Set', 'env-missing', { variable: 'LEDGER_URL' }],
  ['ERROR LEDGER_URL MUST BE SET', 'env-missing', { variable: 'LEDGER_URL' }],
  ['ERROR missing config file: /etc/app/settings', 'file-missing', { path: '/etc/app/settings' }],
  ['ERROR config file app.yaml not found', 'file-missing', { path: 'app.yaml' }],
  ['Error: unknown flag: --leader', 'config-invalid', { setting: '--leader' }],
  ["Unrecognized VM option 'UseOldGC'", 'config-invalid', { setting: 'UseOldGC' }],
  ['FATAL:  invalid value for parameter "work_mem": "4X"', 'config-invalid', { setting: 'work_mem', value: '4X' }],
  [
    "/etc/coredns/Corefile:5 - Error during parsing: Unknown directive 'froward'",
    'config-invalid',
    { setting: 'froward', line: '5' },
  ],
  [
    'java.io.FileNotFoundException: /conf/keys.jks (No such file or directory)',
    'file-missing',
    { path: '/conf/keys.jks' },
  ],
  ['level=fatal msg="open conf/rules.yaml: no such file or directory"', 'file-missing', { path: 'conf/rules.yaml' }],
  ["Could not load file or assembly 'Shop.Core, Version=1.0'", 'file-missing', { module: 'Shop.Core' }],
  [
    'Permission denied @ rb_sysopen - /srv/log/app.log (Errno::EACCES)',
    'permission-denied',
    { path: '/srv/log/app.log' },
  ],
  [
    'fopen(/srv/var/cache.php): Failed to open stream: Permission denied in /srv/a.php on line 4',
    'permission-denied',
    { path: '/srv/var/cache.php' },
  ],
  ["System.UnauthorizedAccessException: Access to the path '/keys' is denied.", 'permission-denied', { path: '/keys' }],
  ['failed to load config: open /etc/a.yml: permission denied', 'permission-denied', { path: '/etc/a.yml' }],
  [
    "Error: listen EACCES: permission denied 0.0.0.0:80\n at x (y:1:2) {\n code: 'EACCES',\n}",
    'permission-denied',
    { port: '80' },
  ],
  ['Os { code: 30, kind: ReadOnlyFilesystem, message: "Read-only file system" }', 'read-only', {}],
  ['write /data/wal/7: no space left on device', 'disk-full', { path: '/data/wal/7' }],
  ['inotify_add_watch /srv: no space left on device', 'limit-reached', {}],
  ['PHP Fatal error: Allowed memory size of 134217728 bytes exhausted', 'heap-exhausted', { limit: '134217728' }],
  [
    "error while attempting to bind on address ('0.0.0.0', 8000): address already in use",
    'port-in-use',
    { port: '8000' },
  ],
  ['FATAL:  lock file "postmaster.pid" already exists', 'data-unusable', { path: 'postmaster.pid' }],
  ["Error 1146 (42S02): Table 'shop.carts' doesn't exist", 'schema-mismatch', { name: 'shop.carts' }],
])('%s', (log, kind, values) => {
  expect(blamed(log)).toMatchObject({ kind, values });
});

describe('the error to blame', () => {
  const DENIED = 'ERROR open /var/run/a.pid: permission denied';
  const served = Array.from({ length: 20 }, (_, at) => `INFO served request ${at}`);

  test.each([
    [
      'outlasts a shutdown',
      [DENIED, 'INFO stopping workers', 'FATAL failed to start', 'now ready to exit, bye'],
      'permission-denied',
    ],
    [
      'is the deepest cause',
      [
        'ERROR Error loading config',
        'a.B: failed',
        'at a.B(B.java:1)',
        'Caused by: java.io.IOException: No space left on device',
        '... 3 more',
      ],
      'disk-full',
    ],
    ['is the last of two', [DENIED, 'INFO loading', "KeyError: 'DB_URL'"], 'env-missing'],
    ['is not a later warning', [DENIED, 'WARN cannot remove /tmp/x: no such file or directory'], 'permission-denied'],
    [
      'is not in the help under it',
      ['unknown flag: --x', 'Usage:', '-token string', 'API_TOKEN must be set', '-v int level', 'See the manual'],
      'config-invalid',
    ],
    [
      'is none in a script that would print it',
      ['[ -n "$A_B" ] || { echo "ERROR: A_B must be set"; exit 1; }'],
      undefined,
    ],
    ['is none after a success', [DENIED, 'INFO listening on :80'], undefined],
    ['is none after other work', [DENIED, ...served], undefined],
    ['is none before a bug', [DENIED, "TypeError: Cannot read properties of null (reading 'x')"], undefined],
    [
      'is none before an unknown error',
      [DENIED, 'INFO checking the licence', 'FATAL the licence has expired'],
      undefined,
    ],
    ['is none that is shrugged off', ['ERROR open /a.env: no such file or directory, using defaults'], undefined],
    ['is none in a value in capitals', ['SSL_MODE: REQUIRED'], undefined],
    ['is none in a name in small letters', ['ERROR order_note Is Empty'], undefined],
    ['is none in routine words', ['INFO migration 12 applied', 'INFO option cache is on'], undefined],
  ])('%s', (_, lines, kind) => {
    expect(blamed(...lines)?.kind).toBe(kind);
  });

  test('keeps the level of "FATAL ERROR"', () => {
    expect(blamed('FATAL ERROR: Reached heap limit Allocation failed')?.level).toBe('fatal');
  });

  test("keeps its level behind a viewer's prefix", () => {
    expect(blamed('[pod/a/b] 2026-01-02T03:04:05.678Z panic: open /a: permission denied')?.level).toBe('fatal');
  });

  test('is found among megabytes of other lines', () => {
    const noise = 'request served\n'.repeat(100_000);
    expect(readErrors(`${noise}${DENIED}\n${noise}done`)[0]?.kind).toBe('permission-denied');
  });
});

test.each([
  ['Serving HTTP on 127.0.0.1 port 8000', [8000]],
  ['LOG: listening on IPv4 address "127.0.0.1", port 5432', [5432]],
  ['Now listening on: http://localhost:5000', [5000]],
  ['Running on http://127.0.0.1:5000 Running on http://10.1.0.4:5000', []],
  ['Starting to connect to 127.0.0.1:5432', []],
  ['Debugger listening on ws://127.0.0.1:9229', []],
])('loopback listeners in %s', (text, ports) => {
  expect(loopbackOnly(listenersIn(text)).map(({ port }) => port)).toEqual(ports);
});

test('every repeat in a wording is bounded', () => {
  const sources = WORDINGS.map(({ pattern }) => pattern);
  const withoutLiterals = ({ source }) => source.replace(/\\.|\[(?:\\.|[^\]\\])*\]/g, 'x');
  expect(sources.filter((source) => /[*+]|\{\d+,\}/.test(withoutLiterals(source)))).toEqual([]);
});

test('any mix of errors and their pieces is read into places within the text', () => {
  const examples = builtInModes
    .filter(({ definition }) => definition.signs.some(({ errors }) => errors))
    .flatMap(({ definition }) => definition.examples.matches);
  const piece = fc.oneof(
    fc.constantFrom(...examples),
    fc.tuple(fc.constantFrom(...examples), fc.nat(60)).map(([text, cut]) => text.slice(cut, cut * 2)),
    fc.tuple(fc.string({ unit: 'binary', maxLength: 4 }), fc.nat(900)).map(([text, times]) => text.repeat(times)),
  );
  const logs = fc.array(fc.tuple(piece, fc.constantFrom(' ', '\n', '')), { maxLength: 8 });
  fc.assert(
    fc.property(logs, (parts) => {
      const log = parts.flat().join('');
      for (const { start, end, message, messageStart, line } of readErrors(log)) {
        expect(log.startsWith(message, messageStart)).toBe(true);
        expect(log.slice(0, messageStart).split('\n')).toHaveLength(line + 1);
        expect(start >= 0 && start < end && end <= log.length).toBe(true);
      }
    }),
    { seed: 11, numRuns: 300 },
  );
});
