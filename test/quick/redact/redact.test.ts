import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { redact } from '../../../src/redact/redact.ts';

// § stands for the secret.
const PLACES = [
  'postgres://orders:§@db:5432/shop',
  'redis://:§@cache:6379/0',
  'dial orders:§@tcp(db:3306)/shop',
  'dial orders:§@db.example.test:5432',
  'Secret Access Key: §',
  'map[token:§ user:app]',
  'jdbc:oracle:thin:scott/§@db:1521/shop',
  'jdbc:postgresql://db/shop?user=orders&password=§&ssl=true',
  'Server=db;User Id=sa;Password=§;Encrypt=true',
  'AccountName=store;AccountKey=§;EndpointSuffix=core.windows.net',
  'host=db user=orders password=§ sslmode=require',
  'export AWS_SECRET_ACCESS_KEY=§',
  'PGPASSWORD=§ psql',
  'spring.datasource.password = §',
  "client_secret='§'",
  "'password' => '§',",
  'connecting with password: § to db',
  'login failed with password "§"',
  "CREATE USER app IDENTIFIED BY '§';",
  'db:\n  password: §\n  host: db',
  '  apiKey: "§"',
  '{"user":"app","password":"§","port":5432}',
  String.raw`{"msg":"config {\"accessToken\":\"§\"}"}`,
  '&Config{User:app Password:§ Host:db}',
  '    Environment:\n      STRIPE_KEY:   §\n      MODE:  live',
  'Environment: SECRET_KEY_BASE: § MODE: live',
  '- name: DB_PASSWORD\n  value: §\n- name: MODE',
  '- name: API_TOKEN value: "§"',
  '{"name":"DB_PASS","value":"§"}',
  'EnvVar{Name:DB_PASSWORD,Value:§,ValueFrom:nil,}',
  'server --db-password=§ --port=80',
  'kubeadm join 10.0.0.1:6443 --token § --v=2',
  '["--password", "§"]',
  '    Args:\n      --requirepass\n      §\n    State: Running',
  'mysql -u root -p§ shop',
  'curl -s -u admin:§ https://example.test',
  'Authorization: Bearer §',
  '"authorization":"Basic §"',
  'X-Api-Key: §',
  'https://bucket.example.test/a?X-Amz-Signature=§&X-Amz-Expires=60',
  'https://store.example.test/a?sv=2020&sig=§&se=2030',
  '{"auths":{"registry.example.test":{"auth":"§"}}}',
  'users:\n- name: admin\n  user:\n    client-key-data: §',
  '  user:\n    token: §',
  'apiVersion: v1\ndata:\n  dsn: §\nkind: Secret\nmetadata:\n  name: db',
  'kind: Secret metadata: name: db data: dsn: § type: Opaque',
  '{"data":{"dsn":"§"},"kind":"Secret"}',
  'kind: Secret\ndata: # note\n  a: §',
  'kind: Secret\ndata:\n# note\n\n  a: §\n\ntype: Opaque',
  'kind: Secret\ndata:\n#  old: §\ntype: Opaque',
  'items:\n- data:\n    a: §\n  kind: Secret',
  'kind: Secret\ndata: {a: §}\ntype: Opaque',
  '{kind: Secret, stringData: {\n  a: "§"\n}, type: Opaque}',
  'REPLICA_SECRET=§',
  'replicaSecret: §',
  'CONCERT_SECRET=§',
  'RESORT_KEY=§',
  'VAULT_SECRET_ID=§',
  'secret_id=§',
  'COSMOS_PRIMARY_KEY=§',
  '{"primaryKey":"§"}',
  'AUTH_HEADER=§',
  'AUTH_HEADER="Bearer §"',
  'SESSION_ID=§',
  '- name: SESSION_ID\n  value: §',
  '- value: §\n  name: SESSION_ID',
  'PGPASS=§',
  'SMTPPASS=§',
  'GRAFANAPASS=§',
  'GITHUB_PAT=§',
  'CI_PAT=§',
  'jwtKey: §',
  'jwt_key=§',
  'curl -su admin:§ http://a',
  'curl -sSLuadmin:§ http://a',
  'unzip -oP § a.zip',
  'ldapsearch -xw § -b dc=a',
  'sshpass -p § ssh db mkdir -p backup2024',
];

describe('masks', () => {
  test.each(PLACES)('%j', (place) => {
    expect(redact(place.replace('§', 'Zq7hunter2Xy'))).toBe(place.replace('§', '[masked]'));
  });

  test.each([
    ['postgres://app:123/abc@db/shop', 'postgres://app:[masked]@db/shop'],
    ['https://ci:42/xYz@git.example.com/a.git', 'https://ci:[masked]@git.example.com/a.git'],
    [
      '- value: info\n  name: LOG_LEVEL\n- value: two words\n  name: DB_PASSWORD',
      '- value: info\n  name: LOG_LEVEL\n- value: [masked]\n  name: DB_PASSWORD',
    ],
    ['[{"value":"abc","name":"API_TOKEN"}]', '[{"value":"[masked]","name":"API_TOKEN"}]'],
    ['- value: |\n    one\n  name: DB_PASSWORD', '- value: [masked]\n    [masked]\n  name: DB_PASSWORD'],
    ['args: [--password, swordfish]', 'args: [--password, [masked]]'],
    ['"--password" "swordfish"', '"--password" "[masked]"'],
    ['run --passwordhunter22 now', 'run --password[masked] now'],
    ['sshpass -phunter22 ssh db', 'sshpass -p[masked] ssh db'],
    ['curl -uadmin:swordfish db', 'curl -uadmin:[masked] db'],
    ['mongodump -u app -p swordfish', 'mongodump -u app -p [masked]'],
    ['ENV DB_PASSWORD swordfish', 'ENV DB_PASSWORD [masked]'],
    ['amqp://app:p@ss/w0rd@mq/', 'amqp://app:[masked]@mq/'],
    ['  POSTGRES_PASSWORD:  kong\n  POSTGRES_DB:  kong', '  POSTGRES_PASSWORD:  [masked]\n  POSTGRES_DB:  kong'],
    ['  passphrase: correct horse battery\n', '  passphrase: [masked]\n'],
    [String.raw`{"password":"a \"b\" c"}`, '{"password":"[masked]"}'],
    ['password: |\n  one\n  two\nhost: db', 'password: [masked]\n  [masked]\n  [masked]\nhost: db'],
    ['password: |\n  aaa\n\n  bbb\n\nhost: db', 'password: [masked]\n  [masked]\n\n  [masked]\n\nhost: db'],
    ['password: >- # note\r\n\r\n  aaa\r\n \r\n  bbb', 'password: [masked]\n\n  [masked]\n \n  [masked]'],
    ['password: |2\n    aaa\n  bbb\nhost: db', 'password: [masked]\n    [masked]\n  [masked]\nhost: db'],
    [
      'kind: Secret\nstringData:\n  conf: |\n    one\n\n    # two\n\n  b: three\ntype: Opaque',
      'kind: Secret\nstringData:\n  conf: [masked]\n    [masked]\n\n    [masked]\n\n  b: [masked]\ntype: Opaque',
    ],
    ['kind: Secret\r\ndata:\r\n  a: one\r\n\r\n  b: two', 'kind: Secret\ndata:\n  a: [masked]\n\n  b: [masked]'],
    ['kind: Secret\ndata: { a: one, b: "t,}o" }', 'kind: Secret\ndata: { a: [masked], b: "[masked]" }'],
    [btoa('kind: Secret\r\ndata:\r\n\r\n  a: one\r\n'), '[masked]'],
    ['secret_id=0f3e4294-fd6c-11e6-a4cb-cfc88bc4f0d9', 'secret_id=[masked]'],
    [`Primary Key: ${'Zq7x/9aBc3Lm'.repeat(7)}==`, 'Primary Key: [masked]'],
    ['curl -U proxy:one -u admin:two http://a', 'curl -U proxy:[masked] -u admin:[masked] http://a'],
    ['curl --proxy-user p:one --user a:two http://a', 'curl --proxy-user p:[masked] --user a:[masked] http://a'],
    ['redis-cli -a one -a Zq7hunter2Xy', 'redis-cli -a [masked] -a [masked]'],
    ['curl -u a:one h; mysql -ptwo; curl -u b:three', 'curl -u a:[masked] h; mysql -p[masked] curl -u b:[masked]'],
    ['pass\u200bword=\u001b[1mhunter2', 'password=[masked]'],
    ['Cookie: a=1; session=2 sent', 'Cookie: [masked] sent'],
  ])('%j', (text, masked) => expect(redact(text)).toBe(masked));

  // Built from parts, so that no secret scanner takes this file for a leak.
  test.each([
    ['eyJ', 'hbGciOiJIUzI1NiJ9.eyJzdWIiOiIxIn0.c2lnbmF0dXJl'],
    ['AKIA', 'ABCDEFGHIJKLMNOP'],
    ['ghp_', 'a1B2'.repeat(9)],
    ['glpat-', 'a1B2'.repeat(5)],
    ['xoxb-', '1234-5678-abcdEFGH'],
    ['sk_live_', 'a1B2'.repeat(6)],
    ['AIza', 'a1B2c'.repeat(7)],
  ])('a bare %s token', (prefix, rest) => expect(redact(`got ${prefix}${rest} back`)).toBe('got [masked] back'));

  test('a private key, whole or cut off', () => {
    const [begin, end] = ['BEGIN', 'END'].map((edge) => `-----${edge} RSA PRIVATE KEY-----`);
    const line = 'MIIz9'.repeat(10);
    expect(redact(`${begin}\n${line}\nAB==\n${end}`)).toBe(`${begin}\n[masked]\n[masked]\n${end}`);
    expect(redact(`${begin}\n${line}\nnext line`)).toBe(`${begin}\n[masked]\nnext line`);
  });

  test('known secrets, the longest first', () => {
    expect(redact('a s3cret-two b', ['s3cret', 's3cret-two', ''])).toBe('a [masked] b');
  });
});

test.each([
  'Error: secret "db-creds" not found',
  "couldn't find key password in Secret shop/db",
  'SecretName: db-creds',
  'ca-secret: shop-root1',
  'tlsCertSecret: shop-tls1',
  'caSecret: shop-root1',
  'rootCASecret: shop-root1',
  'IMAGEPULLSECRET=registry1',
  'AWS_SECRET_ID=prod/shop/db-Ab3dE9',
  'secret_id=shop-db1',
  'SecretId: ShopDatabase2',
  'SECRET_ID=arn:aws:secretsmanager:eu-west-1:111122223333:secret:shop-Ab3dE9',
  'KEY_VAULT_SECRET_ID=https://shop.example.test/secrets/db',
  'PRIMARY_KEY=order_id',
  'primaryKey: customerId',
  'duplicate primary key: Zq7hunter2Xy',
  'primary_key=0f3e4294-fd6c-11e6-a4cb-cfc88bc4f0d9',
  'AUTH_HEADER=X-Auth0-Token',
  'AUTH_HEADER=Authorization',
  '- value: Authorization\n  name: AUTH_HEADER',
  'sessionId=1838473621',
  'BYPASS=Zq7hunter2Xy COMPASS=Zq7hunter2Xy PATH=Zq7hunter2Xy COMPAT=Zq7hunter2Xy',
  'file_pat=*.log',
  'stat .pgpass: 0644',
  'JWT_PUBLIC_KEY=Zq7hunter2Xy',
  'jwtKeyId: Zq7hunter2Xy',
  'curl -sa http://a:8080',
  'db:\n  password: |\n\n  host: db',
  'kind: Secret\ndata: {}\n\n# the owner\nmetadata:\n  name: db',
  'kind: Secret\ndata:\n\n# the owner\nmetadata:\n  name: db',
  '- name: LOG_LEVEL\n  value: info\n- name: DB_PASSWORD\n  valueFrom: {}',
  '- value: info\n- name: DB_PASSWORD',
  '[{"value":"info"},{"name":"DB_PASSWORD"}]',
  'http://directory:8080/users/ada@example.com',
  'https://registry:5000/api@sha256:4f1c',
  'postgres://db:5432/shop?user=ada@example.com',
  'run --passwordless --password-file /run/pw --tokenizer2=fast',
  'failed to refresh cached credentials: NoCredentialProviders',
  'unauthorized: incorrect username or password: unknown',
  'Taints: dedicated=secret:NoSchedule',
  'git clone ssh://git@example.test:2222/shop.git',
  'failed to fetch anonymous token: unexpected status: 401 Unauthorized',
  'failed to fetch oauth token: Post "https://auth.example.test/token": dial tcp: i/o timeout',
  'failed to authorize: failed to fetch oauth token: 403 Forbidden',
  'failed to retrieve credentials: WebIdentityErr: not authorized',
  'failed to get secret: secrets "db" is forbidden',
  'MountVolume.SetUp failed for volume "api-token" : secret "api-token" not found',
  'Couldn\'t get secret shop/db-password: secret "db-password" not found',
  'secretKeyRef:\n  name: db\n  key: password',
  'secret:\n  secretName: db',
  'api-token: Type: Secret (a volume populated by a Secret)',
  "      DB_PASSWORD:  <set to the key 'password' in secret 'db'>  Optional: false",
  'automountServiceAccountToken: false',
  'topologyKey: kubernetes.io/hostname',
  'AWS_WEB_IDENTITY_TOKEN_FILE: /var/run/secrets/eks.amazonaws.com/serviceaccount/token',
  'secret="shop/db" pod="shop/web-0"',
  'FATAL: password authentication failed for user "orders"',
  "Access denied for user 'app' (using password: YES)",
  'start.sh: line 3: DB_PASSWORD: unbound variable',
  'Pulling image "registry.example.test/vault-token:1.2.3"',
  `docker-pullable://registry.example.test:5000/web@sha256:${'ab12'.repeat(16)}`,
  'uid: 0f3e4294-fd6c-11e6-a4cb-cfc88bc4f0d9',
  'arn:aws:secretsmanager:eu-west-1:111122223333:secret:shop-db1',
  'authorization failed: no basic auth credentials',
  '`kubectl create secret docker-registry pull --docker-username=USER --docker-password=PASSWORD`',
  '`kubectl create secret generic db --from-literal=password=VALUE`',
  '`kubectl patch secret db -p \'{"stringData":{"password":"VALUE"}}\'`',
])('leaves %j', (text) => expect(redact(text)).toBe(text));

test('removes terminal escapes and control characters, and keeps lines', () => {
  expect(redact('\u001b[31mred\u001b[0m\r\n\u001b]0;title\u0007a\u0000\u202eb\tc\rd')).toBe('red\nab\tc d');
});

describe('for any text', () => {
  const settings = { seed: 20_240_229, numRuns: 1500 };
  const secret = fc.stringMatching(/^[A-Z][a-z]{3}[0-9][A-Za-z0-9]{8,24}$/);
  const filled = fc.tuple(fc.constantFrom(...PLACES), secret).map(([place, value]) => place.replace('§', value));
  const scrap = fc.constantFrom(
    'password',
    'token',
    '=',
    ': ',
    '"',
    "'",
    ' ',
    '\n',
    '://',
    '@',
    '--',
    '\\',
    '[masked]',
  );
  const text = fc
    .array(fc.oneof(filled, scrap, scrap, fc.string({ unit: 'binary', maxLength: 4 })))
    .map((parts) => parts.join(''));

  test('no secret is left, whatever the lines around it', () => {
    const hides = (place, value, before, after) =>
      !redact(`${before}\n---\n${place.replace('§', value)}\n---\n${after}`).includes(value);
    fc.assert(fc.property(fc.constantFrom(...PLACES), secret, fc.lorem(), fc.string(), hides), settings);
  });

  test('masking twice changes nothing more', () => {
    fc.assert(
      fc.property(text, (value) => void expect(redact(redact(value))).toBe(redact(value))),
      settings,
    );
  });

  test('the number of lines stays', () => {
    fc.assert(
      fc.property(text, (value) => redact(value).split('\n').length === value.split('\n').length),
      settings,
    );
  });
});
