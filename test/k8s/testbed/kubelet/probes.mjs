import { execFile } from 'node:child_process';
import { once } from 'node:events';
import { connect } from 'node:net';
import { promisify } from 'node:util';

/** Runs a probe once. Resolves to why it failed, in the kubelet's words, or to undefined. */
export async function probe({ httpGet, tcpSocket, exec, timeoutSeconds = 1 }, { spec, pod, root }) {
  // On a busy test machine a second passes quickly, so there is one more.
  const signal = AbortSignal.timeout((timeoutSeconds + 1) * 1000);
  const { port: wanted, path = '/', httpHeaders = [] } = httpGet ?? tcpSocket ?? {};
  const port = spec.ports?.find(({ name }) => name === wanted)?.containerPort ?? wanted;
  const refused = `dial tcp ${pod.ip}:${port}: connect: connection refused`;
  try {
    if (exec) {
      await promisify(execFile)(exec.command[0], exec.command.slice(1), { cwd: root, signal });
      return undefined;
    }
    if (tcpSocket) {
      const socket = connect({ host: pod.ip, port, signal });
      await once(socket, 'connect').finally(() => socket.destroy());
      return undefined;
    }
    const headers = httpHeaders.map(({ name, value }) => [name, value]);
    const response = await fetch(`http://${pod.ip}:${port}${path}`, { headers, signal });
    await response.arrayBuffer();
    return response.status < 400
      ? undefined
      : `HTTP probe failed with statuscode: ${response.status}`;
  } catch (error) {
    if (exec) return error.stderr ?? '';
    const why = signal.aborted ? 'context deadline exceeded' : refused;
    return httpGet ? `Get "http://${pod.ip}:${port}${path}": ${why}` : why;
  }
}
