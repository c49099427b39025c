import { spawn } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { constants } from 'node:os';
import { createInterface } from 'node:readline';
import { setTimeout as sleep } from 'node:timers/promises';
import { now } from '../api.mjs';
import { expand, resolveEnv } from './env.mjs';
import { probe } from './probes.mjs';
import { bytesOf } from './volumes.mjs';

/** A real kubelet starts at 10 seconds, and probes for readiness as often as the pod says. */
const BACK_OFF_MS = 300;
const LONGEST_BACK_OFF_MS = 5000;
const PROBE_MS = 200;
const MEASURE_MS = 1000;
/** How long an image takes to come whose tag ends in `-large`. One whose tag ends in `-missing` never does. */
const LARGE_IMAGE_MS = 25_000;

/** A container's command as a local process: probed, held to its memory limit, and restarted as its pod's policy says. */
export class ProcessContainer {
  /** For the metrics API. */
  usage;
  root;
  #stopped = false;
  #runs = [];
  #child;
  #exited;
  #killedFor;

  constructor(spec, isInit, pod) {
    Object.assign(this, { spec, pod });
    this.isSidecar = isInit && spec.restartPolicy === 'Always';
    this.mustFinish = isInit && !this.isSidecar;
    this.fieldPath = `spec.${isInit ? 'initContainers' : 'containers'}{${spec.name}}`;
    const state = {
      waiting: { reason: pod.spec.initContainers ? 'PodInitializing' : 'ContainerCreating' },
    };
    this.status = {
      name: spec.name,
      image: spec.image,
      imageID: '',
      ready: false,
      started: false,
      restartCount: 0,
      state,
    };
  }

  /** Resolves to whether the next container may start: an init container has completed, or a sidecar has started. */
  run() {
    return new Promise((resolve) => {
      this.onStarted = () => this.isSidecar && resolve(true);
      void this.#keepRunning().then(resolve);
    });
  }

  /** Between two runs, the one that has ended is both the current one and the previous one. */
  log(previous) {
    return this.#runs.at(previous && this.status.state.running ? -2 : -1);
  }

  async stop(signal) {
    this.#stopped = true;
    this.#child?.kill(signal);
    await this.#exited;
  }

  async #keepRunning() {
    if (!(await this.#pull())) return false;
    while (!this.#stopped) {
      const env = await resolveEnv(this.spec, this.pod).catch(({ message }) => {
        this.#warn('Failed', `Error: ${message}`);
        this.#report({ state: { waiting: { reason: 'CreateContainerConfigError', message } } });
      });
      if (env && !this.#stopped) {
        const terminated = await (this.#exited = this.#runOnce(env));
        if (this.mustFinish && terminated.exitCode === 0) {
          this.#report({ ready: true, started: false, state: { terminated } });
          return true;
        }
        const { restartPolicy } = this.pod.spec;
        if (
          restartPolicy === 'Never' ||
          (restartPolicy === 'OnFailure' && terminated.exitCode === 0)
        ) {
          this.#report({ ready: false, started: false, state: { terminated } });
          return false;
        }
        if (!this.#stopped)
          this.#warn(
            'BackOff',
            `Back-off restarting failed container ${this.spec.name} in pod ${this.pod.name}`,
          );
        const state = { waiting: { reason: 'CrashLoopBackOff' } };
        this.#report({ ready: false, started: false, state, lastState: { terminated } });
      }
      await sleep(
        env ? Math.min(BACK_OFF_MS * 2 ** this.status.restartCount, LONGEST_BACK_OFF_MS) : 1000,
      );
    }
    return false;
  }

  async #pull() {
    const { image } = this.spec;
    if (image.endsWith('-large')) await sleep(LARGE_IMAGE_MS);
    if (!image.endsWith('-missing')) return true;
    const error = `rpc error: code = NotFound desc = ${image}: not found`;
    this.#warn('Failed', `Failed to pull image "${image}": ${error}`);
    const message = `Back-off pulling image "${image}": ErrImagePull: ${error}`;
    this.#report({ state: { waiting: { reason: 'ImagePullBackOff', message } } });
    return false;
  }

  async #runOnce(env) {
    const { command = [], args = [] } = this.spec;
    const [program = 'false', ...rest] = [...command, ...args].map((word) => expand(word, env));
    this.root = this.pod.volumes.rootOf(this.spec);
    const child = spawn(program, rest, { env, cwd: this.root, stdio: ['ignore', 'pipe', 'pipe'] });
    this.#child = child;
    this.#killedFor = undefined;
    const lines = [];
    for (const input of [child.stdout, child.stderr]) {
      createInterface({ input }).on('line', (text) => lines.push({ at: now(), text }));
    }
    const restartCount = this.status.restartCount + Math.min(this.#runs.length, 1);
    this.#runs = [...this.#runs.slice(-1), lines];
    const startedAt = now();
    this.#report({ restartCount, state: { running: { startedAt } } });
    if (child.pid) void this.#measure(child);
    if (child.pid && !this.mustFinish) void this.#watch(child);

    const end = await new Promise((ended) => {
      child.on('error', ({ message }) => ended({ exitCode: 128, reason: 'StartError', message }));
      child.on('close', (code, signal) => {
        const exitCode = code ?? 128 + constants.signals[signal];
        ended({ exitCode, reason: this.#killedFor ?? (exitCode === 0 ? 'Completed' : 'Error') });
      });
    });
    this.#child = this.usage = undefined;
    return { ...end, startedAt, finishedAt: now() };
  }

  /** The other probes wait for the startup probe. */
  async #watch(child) {
    const { startupProbe, livenessProbe, readinessProbe } = this.spec;
    if (startupProbe && !(await this.#killOnFailures('Startup', startupProbe, child))) return;
    this.#report({ started: true, ready: !readinessProbe });
    this.onStarted();
    if (livenessProbe) void this.#killOnFailures('Liveness', livenessProbe, child);
    if (!readinessProbe) return;

    await sleep((readinessProbe.initialDelaySeconds ?? 0) * 1000);
    for (let failures = 0; this.#child === child;) {
      const failure = await probe(readinessProbe, this);
      if (this.#child !== child) return;
      failures = failure === undefined ? 0 : failures + 1;
      // A real kubelet would not have probed yet.
      if (failures > 5) this.#warn('Unhealthy', `Readiness probe failed: ${failure}`);
      if ((failures === 0) !== this.status.ready) this.#report({ ready: failures === 0 });
      await sleep(failures === 0 || failures > 25 ? 5 * PROBE_MS : PROBE_MS);
    }
  }

  /** Resolves to true when a startup probe passes, and to false when the run is over. */
  async #killOnFailures(kind, spec, child) {
    const { initialDelaySeconds = 0, periodSeconds, failureThreshold } = spec;
    await sleep(initialDelaySeconds * 1000);
    for (let failures = 0; this.#child === child; await sleep(periodSeconds * 1000)) {
      const failure = await probe(spec, this);
      if (this.#child !== child) break;
      if (failure === undefined && kind === 'Startup') return true;
      failures = failure === undefined ? 0 : failures + 1;
      if (failures > 0) this.#warn('Unhealthy', `${kind} probe failed: ${failure}`);
      if (failures >= failureThreshold)
        child.kill(failures === failureThreshold ? 'SIGTERM' : 'SIGKILL');
    }
    return false;
  }

  async #measure(child) {
    const limit = this.spec.resources?.limits?.memory;
    for (let before; this.#child === child; await sleep(MEASURE_MS)) {
      const used = usedBy(child.pid);
      if (!used) return;
      const cores = before ? (used.cpuMs - before.cpuMs) / (used.at - before.at) : 0;
      this.usage = { cpu: `${Math.round(cores * 1e9)}n`, memory: `${used.bytes / 1024}Ki` };
      before = used;
      if (!limit || used.bytes <= bytesOf(limit)) continue;
      this.#killedFor = 'OOMKilled';
      child.kill('SIGKILL');
    }
  }

  #warn(reason, message) {
    this.pod.warnings.add(reason, message, this.fieldPath);
  }

  #report(changes) {
    this.status = { ...this.status, ...changes };
    this.pod.report();
  }
}

/** Undefined once the process has gone. The kernel counts in ticks of 10 ms, and in pages of 4 KiB. */
function usedBy(pid) {
  try {
    const fields = readFileSync(`/proc/${pid}/stat`, 'utf8')
      .replace(/.*\) /s, '')
      .split(' ')
      .map(Number);
    return { cpuMs: (fields[11] + fields[12]) * 10, bytes: fields[21] * 4096, at: Date.now() };
  } catch {
    return undefined;
  }
}
