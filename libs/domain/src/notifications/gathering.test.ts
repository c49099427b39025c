import fc from 'fast-check';
import type { Notification } from '#contracts';
import { decideRelease, gathered, type Group, type Tempo } from './gathering.js';

const PASS_MS = 500;

/** Runs the notifier over notifications that come at these times. Each message has those that it tells of. */
function messagesFor(group: Group, arrivals: number[]) {
  const messages: { at: number; about: number[] }[] = [];
  const coming = arrivals.toSorted((one, other) => one - other);
  let tempo: Tempo = { sent: [] };
  for (let now = 0; coming.length > 0; now += PASS_MS) {
    const count = coming.findLastIndex((at) => at <= now) + 1;
    const release = count > 0 && decideRelease(group, tempo, { count, since: coming[0]! }, now);
    if (!release) continue;
    ({ tempo } = release);
    const taken = coming.splice(0, count);
    messages.push(
      ...(release.gathered ? [taken] : taken.map((at) => [at])).map((about) => ({
        at: now,
        about,
      })),
    );
  }
  return messages;
}

const evenly = (count: number, seconds: number, from = 0) =>
  Array.from({ length: count }, (_, index) => from + (index * seconds * 1000) / count);

test('a few go out one by one, and at once', () => {
  expect(messagesFor('incidents', [0, 0, 0, 2000])).toEqual(
    [0, 0, 0, 2000].map((at) => ({ at, about: [at] })),
  );
});

test('5,000 in a minute are five messages, and the next incident after the storm waits for nothing', () => {
  const messages = messagesFor('incidents', [...evenly(5000, 60), 600_000]);
  expect(messages.map(({ at }) => at / 1000)).toEqual([0, 0.5, 15.5, 45.5, 105.5, 600]);
});

test('an agent that asks for a plan every 20 seconds gets about one message in five minutes', () => {
  expect(messagesFor('plans', evenly(180, 3600)).length).toBeLessThanOrEqual(22);
});

test('however they come, none waits for more than five minutes', () => {
  fc.assert(
    fc.property(fc.array(fc.nat(1_800_000), { maxLength: 300, size: 'max' }), (arrivals) => {
      const waits = messagesFor('plans', arrivals).flatMap(({ at, about }) =>
        about.map((came) => at - came),
      );
      expect(Math.max(0, ...waits)).toBeLessThanOrEqual(300_000 + PASS_MS);
    }),
    { seed: 1, numRuns: 20 },
  );
});

test("one agent's many versions of a plan push no other plan out of the message", () => {
  const request = (id: string, app: string) =>
    ({
      type: 'plan.requested',
      plan: { id, actor: { type: 'system' }, steps: [{ app: { id: app } }] },
    }) as Notification;
  const versions = Array.from({ length: 30 }, (_, index) => request(`version ${index}`, 'web'));
  expect(gathered([request('other', 'worker'), ...versions])).toMatchObject({
    count: 31,
    plans: [{ id: 'other' }, { id: 'version 29' }],
  });
});
