import { readFileSync } from 'node:fs';
import { createInterface } from 'node:readline';
import { Readable } from 'node:stream';
import { setTimeout as sleep } from 'node:timers/promises';

const urlOf = (path) => `${process.argv[2]}/${path.startsWith('apis/') ? '' : 'api/v1/'}${path}`;
const authorization = `Bearer ${readFileSync('token', 'utf8').trim()}`;

export const now = () => new Date().toISOString();

/** Waits out a restart of the API server. What is gone, or is another by now, is undefined. */
export async function api(method, path, body) {
  const type = method === 'PATCH' ? 'application/strategic-merge-patch+json' : 'application/json';
  for (;;) {
    try {
      const response = await fetch(urlOf(path), {
        method,
        headers: { authorization, 'content-type': type },
        body: JSON.stringify(body),
      });
      const answer = await response.json();
      if (response.ok) return answer;
      if ([404, 409].includes(response.status)) return undefined;
      console.error(answer.message);
      if ([403, 422].includes(response.status)) return undefined;
    } catch (error) {
      console.error(error.message);
    }
    await sleep(500);
  }
}

async function* watch(path, resourceVersion) {
  const url = `${urlOf(path)}${path.includes('?') ? '&' : '?'}watch=true&resourceVersion=${resourceVersion}`;
  const input = Readable.fromWeb((await fetch(url, { headers: { authorization } })).body);
  const lines = createInterface({ input });
  input.on('error', () => lines.close());
  for await (const line of lines) {
    const event = JSON.parse(line);
    if (!event.object?.metadata.uid) throw new Error(`The watch failed: ${line}`);
    yield event;
  }
}

/** Keeps a map of the objects at a path, by uid, for ever. `changed` gets each object, and whether it is gone. */
export function mirror(path, changed = () => {}) {
  const objects = new Map();
  const see = (object, isGone) => {
    if (isGone) objects.delete(object.metadata.uid);
    else objects.set(object.metadata.uid, object);
    changed(object, isGone);
  };
  const follow = async () => {
    const { items, metadata } = await api('GET', path);
    const listed = new Set(items.map((item) => item.metadata.uid));
    for (const [uid, object] of objects) if (!listed.has(uid)) see(object, true);
    for (const item of items) see(item, false);
    for await (const { type, object } of watch(path, metadata.resourceVersion))
      see(object, type === 'DELETED');
  };
  void (async () => {
    for (;;) await follow().catch((error) => (console.error(error), sleep(500)));
  })();
  return objects;
}
