import { ClusterError, isOverBudget, unlessStarting } from './errors.js';

test.each([
  ["Cannot evict pod as it would violate the pod's disruption budget.", true],
  ['Too many requests, please try again later.', false],
])('a 429 that says "%s" is a disruption budget: %s', (message, expected) => {
  expect(isOverBudget(new ClusterError(message, 429, 'TooManyRequests'))).toBe(expected);
});

test('a denial counts only once the server has been back for a while', () => {
  const [cluster, other] = [{}, {}];
  const denial = new ClusterError('forbidden', 403);
  expect(unlessStarting(cluster, denial, 0).status).toBe(403);

  unlessStarting(cluster, new ClusterError('cannot be reached'), 1000);
  expect(unlessStarting(cluster, denial, 2000).status).toBe(503);
  expect(unlessStarting(other, denial, 2000).status).toBe(403);
  expect(unlessStarting(cluster, denial, 30_000).status).toBe(403);
});
