import { mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { parse, parseAllDocuments, stringify } from 'yaml';
import type { Json } from '../support/json.js';
import { run } from './shell.js';

const objects: Json[] = parseAllDocuments(run(['kubectl', 'kustomize', 'k8s/monitoring'])).map(
  (document) => document.toJS(),
);
const rules = objects.find(({ kind }) => kind === 'PrometheusRule').spec;
const dashboard = JSON.parse(objects.find(({ kind }) => kind === 'ConfigMap').data['belay.json']);
const alerts: string[] = rules.groups[0].rules.map(({ alert }: Json) => alert);
const cases = readFileSync('k8s/monitoring/alerts.test.yaml', 'utf8');

const folder = mkdtempSync(join(tmpdir(), 'belay-rules-'));
afterAll(() => rmSync(folder, { recursive: true }));

function write(name: string, text: string) {
  writeFileSync(join(folder, name), text);
  return join(folder, name);
}

const check = (file: Json) =>
  run(['promtool', 'check', 'rules', write('checked.yaml', stringify(file))]);

describe('the alerts', () => {
  it('are valid', () => {
    expect(check(rules)).toContain(`SUCCESS: ${alerts.length} rules found`);
  });

  it('fire when they should, and not before', () => {
    write('rules.yaml', stringify(rules));
    expect(run(['promtool', 'test', 'rules', write('cases.yaml', cases)])).toContain('SUCCESS');
  });

  it('each have a case in which they fire', () => {
    const fired = parse(cases)
      .tests.flatMap(({ alert_rule_test = [] }: Json) => alert_rule_test)
      .filter(({ exp_alerts }: Json) => exp_alerts)
      .map(({ alertname }: Json) => alertname);
    expect(new Set(fired)).toEqual(new Set(alerts));
  });

  it('each have an entry in the runbook', () => {
    expect(readFileSync('docs/reference/runbook.md', 'utf8').match(/(?<=^### )Belay\w+/gm)).toEqual(
      alerts,
    );
  });
});

describe('the dashboard', () => {
  it('has only valid queries', () => {
    const queries = dashboard.panels
      .flatMap(({ targets }: Json) => targets)
      .map(({ expr }: Json, index: number) => ({
        record: `query${index}`,
        expr: expr.replace(/\$__(range|rate_interval)/g, '5m'),
      }));
    expect(check({ groups: [{ name: 'dashboard', rules: queries }] })).toMatch(/SUCCESS: [1-9]/);
  });
});
