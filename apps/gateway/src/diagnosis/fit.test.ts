import fc from 'fast-check';
import { type ChangeView, type Diagnosis, MaskedText } from '#contracts';
import { fitted } from './fit.js';

function diagnosisOf(text: string, count: number): Diagnosis {
  const many = <Item>(item: Item) => Array.from({ length: count }, () => item);
  const change: ChangeView = {
    id: 'chg_1',
    at: '2026-01-01T12:00:00.000Z',
    appId: 'app_1',
    actor: { type: 'external' },
    via: 'helm',
    differences: many({
      object: 'configmap/settings',
      path: 'data/app.conf',
      from: text,
      to: text,
    }),
    healthAfter: 'down',
    good: false,
  };
  const masked = MaskedText.parse(text);
  return {
    state: 'running',
    health: 'down',
    cause: 'crash-loop',
    summary: 'Likely cause: the app keeps crashing.',
    findings: many({ cause: 'crash-loop', evidence: `It crashes. ${text}`, change }),
    next: { tool: 'restart_app', arguments: { app: 'app_1' } },
    evidence: { detail: masked, logs: MaskedText.parse(many(text).join('\n')) },
    recentChanges: many(change),
    changes: { jobs: [], env: [] },
  };
}

test('a small diagnosis stays as it is', () => {
  expect(fitted(diagnosisOf('x', 1))).toEqual(diagnosisOf('x', 1));
});

test('a long log keeps more of its end while no change is to blame', () => {
  const blamed = diagnosisOf('x', 1);
  blamed.evidence.logs = MaskedText.parse(Array(100).fill('x'.repeat(99)).join('\n'));
  const unexplained = { ...blamed, findings: [{ ...blamed.findings[0]!, change: undefined }] };
  const linesOf = (diagnosis: Diagnosis) => fitted(diagnosis).evidence.logs?.split('\n').length;
  expect([linesOf(blamed), linesOf(unexplained)]).toEqual([6, 12]);
});

test('any diagnosis fits, and keeps its first finding, the start of its change and its next call', () => {
  const unit = fc.constantFrom('x', '"', '語', '😀', 'line\n');
  fc.assert(
    fc.property(unit, fc.nat(3000), fc.integer({ min: 1, max: 6 }), (each, length, count) => {
      const whole = diagnosisOf(each.repeat(length), count);
      const { findings, next } = fitted(whole);
      expect(Buffer.byteLength(JSON.stringify(fitted(whole)))).toBeLessThanOrEqual(5000);
      expect(findings[0]?.evidence).toMatch(/^It crashes/);
      expect(findings[0]!.change!.differences.length + (findings[0]!.change!.more ?? 0)).toBe(
        count,
      );
      expect(next).toEqual(whole.next);
    }),
    { seed: 1, numRuns: 100 },
  );
});
