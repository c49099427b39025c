import { execFileSync } from 'node:child_process';
import { existsSync } from 'node:fs';
import { resolve } from 'node:path';
import { freePort } from '../support/ports.js';
import { callTo, type ToolUse } from './calls.js';
import type { Rig } from './rig.js';

const FOLDER = resolve('.ci/tools/peers');
const BUILD = `kubernetes-mcp-server-linux-${process.arch === 'x64' ? 'amd64' : process.arch}`;

/** Too large to be a dependency that everybody installs. */
export const PEER = {
  name: 'kubernetes-mcp-server@0.0.67',
  program: `${FOLDER}/node_modules/${BUILD}/bin/${BUILD}`,
};

export function installPeer() {
  if (existsSync(PEER.program)) return;
  execFileSync('npm', ['install', '--prefix', FOLDER, '--no-save', '--ignore-scripts', PEER.name]);
}

/** Stateless, with its throttle lifted and the administrator's rights. Resolves to a maker of calls to it. */
export async function startPeer(rig: Rig) {
  const port = String(await freePort());
  rig.start([PEER.program, '--port', port, '--stateless'], {
    KUBECONFIG: process.env.KUBECONFIG,
    KUBE_CLIENT_QPS: '100000',
    KUBE_CLIENT_BURST: '100000',
  });
  return (use: ToolUse) => callTo(`http://127.0.0.1:${port}`, use);
}
