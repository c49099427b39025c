import { WorkloadSettings } from '#contracts';
import { withoutDefaults } from './defaults.js';

test.each([
  {},
  { settleSeconds: 5 },
  { unprobedSettleSeconds: 3 },
  { settleSeconds: 5, unprobedSettleSeconds: 30 },
])('the settings %j are written as they were given', (given) =>
  expect(withoutDefaults(WorkloadSettings, WorkloadSettings.parse(given))).toEqual(given),
);
