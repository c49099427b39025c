import fc from 'fast-check';
import { MaskedText } from '#contracts';
import { alertText, alertWords, trimmedAlert } from './text.js';

const given = (labels: Record<string, string>, annotations: Record<string, string> = {}) =>
  trimmedAlert({
    status: 'firing',
    fingerprint: 'f',
    startsAt: '2026-01-01T00:00:00Z',
    labels,
    annotations,
  });

const wordsOf = (alert: ReturnType<typeof given>) =>
  alertWords(alert, MaskedText.parse(alertText(alert)));

test("no text gets from one of an alert's fields into another", () => {
  const text = fc
    .array(fc.constantFrom('a', '=', '\n', ' ', 'summary=', 'alertname=', '🔥'), { maxLength: 12 })
    .map((parts) => `x${parts.join('')}x`);
  const flat = (each: string) => each.replace(/\s+/g, ' ');
  fc.assert(
    fc.property(text, text, text, (team, summary, description) => {
      expect(wordsOf(given({ team, alertname: 'Down' }, { description, summary }))).toMatchObject({
        name: 'Down',
        labels: { team: flat(team) },
        summary: flat(summary),
        description,
      });
    }),
    { seed: 1 },
  );
});

test('of too many labels, those that find the app are kept', () => {
  const many = Object.fromEntries(
    Array.from({ length: 500 }, (_, index) => [`label${index}`, 'x']),
  );
  const { labels } = given({ ...many, namespace: 'shop', pod: 'db-0' });
  expect([Object.keys(labels).length, labels.namespace, labels.pod]).toEqual([30, 'shop', 'db-0']);
});

test('a long text is not cut within a word, which may be a secret that the mask would then not know', () => {
  const { annotations } = given({}, { description: `${'x'.repeat(3990)} the-secret-that-is-cut` });
  expect(annotations?.description).toBe(`${'x'.repeat(3990)}…`);
});

test('an alert with no words still has a name', () => {
  expect(wordsOf(given({}))).toMatchObject({ name: 'Unnamed alert', summary: null, labels: {} });
});
