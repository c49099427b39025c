import type { ProcessRuntime } from '#contracts';
import { type App, applyIdOf, type Host, specInEffect, withoutQuery } from '#domain';
import { commandLine } from '../command-line.js';
import type {
  Examination,
  Inspector,
  Instance,
  RawDescription,
  SpecReading,
} from '../inspector.js';
import type { Observed } from '../runtime.js';

const LOCAL_HOSTS = ['localhost', '127.0.0.1', '0.0.0.0'];

export interface Processes {
  observe(app: App): Promise<Observed>;
  /** The present one first, then earlier ones whose logs are left. */
  instances(app: App): Promise<Instance[]>;
}

/** Only Belay changes a process app, so its record is its spec. */
export class ProcessInspector implements Inspector {
  constructor(private readonly processes: Processes) {}

  async readSpec(app: App): Promise<SpecReading> {
    const { state, release, process, ...variables } = specInEffect(app);
    const { kind: _kind, ...settings } = process ?? {};
    const env = Object.entries(variables).flatMap(([path, variable]) =>
      typeof variable === 'object'
        ? [[path.slice('env/'.length), { digest: variable.valueId }] as const]
        : [],
    );
    const value = {
      state,
      version: release?.version,
      commit: release?.artifact,
      ...settings,
      env: Object.fromEntries(env),
    };
    const applyId = app.job ? applyIdOf(app.job) : undefined;
    return {
      // Not by its name, which a person may change.
      snapshot: {
        objects: { 'process/app': { value } },
        unread: [],
        artifact: release?.artifact ?? undefined,
      },
      originOf: () =>
        applyId === undefined ? undefined : { kind: 'job', applyId, at: Date.now() },
      applyId,
      versions: {},
      config: [],
      addresses: this.addressesOf(app, { host: 'localhost', port: process?.port }),
      settings: [{ name: 'arguments', value: commandLine(process?.command ?? []) }],
      notSeen: [],
    };
  }

  addressesOf(_app: unknown, { host, port }: Host): string[] {
    return port !== undefined && LOCAL_HOSTS.includes(host) ? [`localhost:${port}`] : [];
  }

  instances(app: App): Promise<Instance[]> {
    return this.processes.instances(app);
  }

  async examine(app: App): Promise<Examination> {
    const [{ health, cause }, instances] = await Promise.all([
      this.processes.observe(app),
      this.instances(app),
    ]);
    const findings = cause && [
      {
        cause: cause.kind,
        exitCode: cause.exitCode,
        statement: cause.statement ?? '',
        quotes: [cause.detail],
      },
    ];
    return {
      health,
      ready: health === 'healthy',
      instances,
      findings: findings ?? [],
      brokenLinks: [],
      notes: [],
      lookedAt: ['its process'],
      notSeen: [],
    };
  }

  async describe(app: App): Promise<RawDescription> {
    const {
      command = [],
      port,
      healthPath,
    }: Partial<ProcessRuntime> = specInEffect(app).process ?? {};
    const { health } = await this.processes.observe(app);
    const readiness = healthPath
      ? `GET ${withoutQuery(healthPath)} on port ${port}`
      : `TCP on port ${port}`;
    return {
      replicas: { wanted: Number(app.state === 'running'), ready: Number(health === 'healthy') },
      containers: [
        {
          name: app.name,
          arguments: commandLine(command),
          ...(port && { ports: [port], probes: { readiness } }),
        },
      ],
      services: [],
      routes: [],
      volumes: [],
      policies: [],
      warnings: [],
      managedBy: ['Belay'],
    };
  }
}
