import { parseAllDocuments } from 'yaml';
import type { Json } from '../support/json.js';
import { run } from './shell.js';

export const HELMS = ['Helm 3', 'Helm 4'] as const;
export type Helm = (typeof HELMS)[number];

export const programOf = (helm: Helm) => process.env[helm === 'Helm 3' ? 'HELM_3' : 'HELM_4']!;

export const objectsIn = (yaml: string): Json[] =>
  parseAllDocuments(yaml, { version: '1.1' })
    .map((document) => document.toJS())
    .filter(Boolean);

/** The release `belay` of the chart. Each command gives what Helm printed. */
export class Release {
  constructor(
    private readonly helm: Helm,
    private readonly namespace = 'belay',
  ) {}

  install = (values: object) => this.withChart('install', values);
  upgrade = (values: object) => this.withChart('upgrade', values);
  /** As Argo CD renders it: with no cluster to look anything up in. */
  template = (values: object) => this.withChart('template', values);
  uninstall = () => this.run(['uninstall', 'belay']);

  private withChart(command: string, values: object) {
    return this.run([command, 'belay', 'k8s/chart', '--values=-'], JSON.stringify(values));
  }

  private run(args: string[], input?: string) {
    return run([programOf(this.helm), `--namespace=${this.namespace}`, ...args], input);
  }
}
