import { hostsIn } from './hosts.js';

const named = (name: string, value: string) => [
  ...new Set(hostsIn({ name, value }).map(({ host, port }) => (port ? `${host}:${port}` : host))),
];

test.each([
  ['DB_HOST', 'db', 'db'],
  ['DATABASE_URL', 'postgres://shop:p%40ss@db.shop.svc:5432/orders', 'db.shop.svc:5432'],
  ['CART', 'http://cart/api', 'cart:80'],
  ['BROKERS', 'kafka-0.kafka:9092,kafka-1.kafka:9092', 'kafka-1.kafka:9092'],
  ['TARGET', 'dns:///ads:9555', 'ads:9555'],
  ['arguments', '--cache-host=redis --verbose', 'redis'],
  ['nginx.conf', 'upstream app {\r\n  server api:8080;\r\n}', 'api:8080'],
  ['app.yaml', 'queue:\n  host: "rabbit"\n', 'rabbit'],
])('%s=%j names %s', (name, value, host) => expect(named(name, value)).toContain(host));

test.each([
  ['DB_USER', 'postgres'],
  ['DB_NAME', 'orders'],
  ['GREETING', 'welcome to the cart'],
])('%s=%j names no host', (name, value) => expect(named(name, value)).toEqual([]));

test("a URL's user is no host", () => {
  expect(named('URL', 'redis://cart:12345@cache:6379').join()).not.toContain('cart');
});
