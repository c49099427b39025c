import { addAlertSource } from './alerts.js';
import type { Harness } from './harness.js';
import type { Json } from './json.js';
import { ROUTING_KEY, usePagerDuty } from './stand-ins.js';
import { eventually } from './wait.js';

/** An alert source, and a channel to a PagerDuty that no test may give cause to complain. */
export function usePaging(belay: Harness) {
  const pagerDuty = usePagerDuty();
  const given = {} as { source: Awaited<ReturnType<typeof addAlertSource>>; channel: Json };
  beforeAll(async () => {
    given.source = await addAlertSource(belay);
    given.channel = await belay.owner.post('/channels', {
      kind: 'pagerduty',
      name: 'On call',
      routingKey: ROUTING_KEY,
      url: pagerDuty.url,
    });
  });
  afterEach(() => expect(pagerDuty.complaints).toEqual([]));

  const waiting = `SELECT FROM outbox WHERE "group" IS NULL UNION ALL SELECT FROM deliveries WHERE status = 'pending'`;
  return {
    pagerDuty,
    given,
    pagesAre: (app: { name: string }, expected: object[]) =>
      eventually(() => expect(pagerDuty.pages(`/${app.name}:`)).toMatchObject(expected)),
    /** All that was to be sent at once has been. */
    allSent: () =>
      eventually(async () => expect(await belay.withDatabase((sql) => sql(waiting))).toEqual([])),
  };
}
