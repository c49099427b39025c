import { existsSync, type FSWatcher, mkdirSync, watch } from 'node:fs';
import { basename, dirname } from 'node:path';
import { type AppFolder, STATE_FILES } from './keeper/folder.js';

/** For when the system gives no more watches. */
const POLL_MS = 250;

/** Announces that a keeper has come, or has written its status. Any replica on the machine can. */
export class FolderWatch {
  /** A folder may be made after its app is followed, which only a watch of its parent shows. */
  private readonly followed = new Set<{ name: string; made: () => void }>();
  private stopParent?: () => void;

  /** Returns what ends the watch. */
  follow({ path }: AppFolder, wake: () => void): () => void {
    let stop: (() => void) | undefined;
    const attach = (): void => {
      stop?.();
      stop = existsSync(path) ? watchOrPoll(path, onEntry) : undefined;
    };
    // The app's output is written there too.
    const onEntry = (name: string | null): void => {
      if (name === null || STATE_FILES.includes(name)) wake();
    };
    const made = (): void => {
      attach();
      wake();
    };
    const entry = { name: basename(path), made };

    this.watchParent(dirname(path));
    this.followed.add(entry);
    attach();
    return () => {
      stop?.();
      this.followed.delete(entry);
      if (this.followed.size > 0) return;
      this.stopParent?.();
      this.stopParent = undefined;
    };
  }

  private watchParent(parent: string): void {
    if (this.stopParent) return;
    mkdirSync(parent, { recursive: true, mode: 0o700 });
    this.stopParent = watchOrPoll(parent, (name) => {
      for (const each of this.followed) if (name === null || name === each.name) each.made();
    });
  }
}

/** @param changed is given the entry's name, if that is known */
function watchOrPoll(folder: string, changed: (name: string | null) => void): () => void {
  let watcher: FSWatcher | undefined;
  let timer: NodeJS.Timeout | undefined;
  const poll = (): void => {
    timer ??= setInterval(() => changed(null), POLL_MS);
  };
  try {
    watcher = watch(folder, (_event, name) => changed(name)).on('error', poll);
  } catch {
    poll();
  }
  return () => {
    watcher?.close();
    clearInterval(timer);
  };
}
