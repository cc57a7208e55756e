import { expect, test } from 'vitest';
import { secretsIn } from '../../../src/redact/env-secrets.ts';
import { redact } from '../../../src/redact/redact.ts';

const env = (name, value) => ({ env: [{ name, value }] });
const masked = (container, text) =>
  redact(text, secretsIn([undefined, { containers: [{ name: 'orders-api', image: 'shop/orders:1', ...container }] }]));

test.each([
  [env('DB_PASSWORD', 'swordfish'), 'swordfish'],
  [env('REPLICA_SECRET', 'swordfish'), 'swordfish'],
  [env('VAULT_SECRET_ID', 'swordfish'), 'swordfish'],
  [env('COSMOS_PRIMARY_KEY', 'Zq8vT3xLp0Wm'), 'Zq8vT3xLp0Wm'],
  [env('PGPASS', 'swordfish'), 'swordfish'],
  [env('STRIPE_KEY', 'k-123456'), 'k-123456'],
  [env('DB_PASSWORD', 'p@ss/word1'), 'p%40ss%2Fword1'],
  [env('DATABASE_URL', 'postgres://app:p%40ssw0rd@db/shop'), 'p@ssw0rd'],
  [env('JAVA_OPTS', '-Xmx1g -Ddb.password=tr0ub4dor'), 'tr0ub4dor'],
  [{ args: ['--api-token', 'abc123xyz'] }, 'abc123xyz'],
  [{ command: ['sh', '-c', 'run --password="two words"'] }, 'two words'],
])('masks the secret of %j where it stands bare', (container, printed) => {
  expect(masked(container, `rejected ${printed} twice`)).toBe('rejected [masked] twice');
});

test.each([
  env('POSTGRES_PASSWORD', 'postgres'),
  env('DB_PASSWORD', 'orders'),
  env('ADMIN_TOKEN', 'orders-api'),
  env('SECRET_NAME', 'db-creds'),
  env('CA_SECRET', 'shop-root'),
  env('AWS_SECRET_ID', 'prod/shop/db'),
  env('PRIMARY_KEY', 'order_id'),
  env('AUTH_HEADER', 'Authorization'),
  env('TLS_KEY', '/etc/tls/tls.key'),
  env('USE_TOKEN', 'enabled'),
  env('DB_HOST', 'db.shop.svc'),
])('leaves the word or name in %j', (container) => {
  const { value } = container.env[0];
  expect(masked(container, `saw ${value}`)).toBe(`saw ${value}`);
});
