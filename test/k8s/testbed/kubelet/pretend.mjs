import { now } from '../api.mjs';

/**
 * A container that runs nothing. It fails if its image tag, or its env var STANDIN, is: missing,
 * crash or unready.
 */
export class PretendContainer {
  constructor({ name, image, env = [] }, isInit) {
    const mode = env.find((each) => each.name === 'STANDIN')?.value ?? image.split(':').at(-1);
    const base = { name, image, imageID: '', ready: false, restartCount: 0 };
    this.status = { ...base, ...stateIn(mode, isInit) };
  }

  /** Resolves to whether it has completed. */
  async run() {
    return this.status.state.terminated?.exitCode === 0;
  }

  log() {
    return [{ at: now(), text: `stand-in log for ${this.status.name}` }];
  }

  async stop() {}
}

function stateIn(mode, isInit) {
  if (mode === 'missing')
    return {
      state: { waiting: { reason: 'ImagePullBackOff', message: 'ErrImagePull: not found' } },
    };
  if (mode === 'crash') {
    const lastState = { terminated: { exitCode: 1, reason: 'Error' } };
    return { restartCount: 3, lastState, state: { waiting: { reason: 'CrashLoopBackOff' } } };
  }
  if (isInit) return { ready: true, state: { terminated: { exitCode: 0, reason: 'Completed' } } };
  return { ready: mode !== 'unready', started: true, state: { running: { startedAt: now() } } };
}
