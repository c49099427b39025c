import { networkOf } from './network.js';

test.each([
  ['192.0.2.1', '::ffff:192.0.2.1', true],
  ['2001:db8:0:1::1', '2001:DB8:0:1:ffff::2', true],
  ['2001:db8:0:1::1', '2001:db8:0:2::1', false],
  ['192.0.2.1', '192.0.2.2', false],
])('%s and %s count as one: %s', (one, other, same) => {
  expect(networkOf(one) === networkOf(other)).toBe(same);
});
