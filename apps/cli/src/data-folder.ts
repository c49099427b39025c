import { closeSync, existsSync, fsyncSync, mkdirSync, openSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import writeFileAtomic from 'write-file-atomic';
import { z } from 'zod';
import { randomToken } from '#secrets';
import type { KeySetting, Lifetime } from '#service';
import { type Settings, StartupError } from '#settings';
import { connectToServer, type Database, embeddedDatabase } from '#store';

const KEYS = ['BELAY_ENCRYPTION_KEY', 'BELAY_INTEGRATIONS_KEY'] as const;
const GeneratedKeys = z.partialRecord(z.enum(KEYS), z.string());

export const keysIn = (folder: string): string => join(folder, 'keys.json');
const databaseIn = (folder: string): string => join(folder, 'database');

/** PostgreSQL if there is a `DATABASE_URL`, else the embedded database in the data folder. */
export async function openDatabase(settings: Settings, lifetime: Lifetime): Promise<Database> {
  const { DATABASE_URL, REDIS_URL, BELAY_DATA_DIR } = settings.env;
  if (DATABASE_URL)
    return lifetime.own(await connectToServer(DATABASE_URL, { withQueue: !REDIS_URL }));
  lifetime.atEnd(await lockFolder(BELAY_DATA_DIR));
  const { openEmbedded } = await embeddedDatabase();
  return lifetime.own(await openEmbedded(databaseIn(BELAY_DATA_DIR)));
}

/** For a command that would be no use on a new one: a mistyped folder must not pass for empty. */
export async function openExistingDatabase(
  settings: Settings,
  lifetime: Lifetime,
): Promise<Database> {
  const { DATABASE_URL, BELAY_DATA_DIR } = settings.env;
  if (!DATABASE_URL && !existsSync(databaseIn(BELAY_DATA_DIR))) {
    throw new StartupError(`BELAY_DATA_DIR: there is no database in ${BELAY_DATA_DIR}`);
  }
  return openDatabase(settings, lifetime);
}

/** Fills in the keys that are not set. One that is set is never written to the folder. */
export function withGeneratedKeys(settings: Settings): Settings {
  const folder = createFolder(settings.env.BELAY_DATA_DIR);
  for (const name of KEYS) {
    if (!settings.env[name] && !generatedKeys(folder)[name]) keepKey(folder, name, randomToken());
  }
  return settings.withDefaults(generatedKeys(folder));
}

export function generatedKeys(folder: string): z.infer<typeof GeneratedKeys> {
  const file = keysIn(folder);
  return existsSync(file) ? GeneratedKeys.parse(JSON.parse(readFileSync(file, 'utf8'))) : {};
}

/** Returns once the key would survive a power cut, which takes the folder's entry too. */
export function keepKey(folder: string, name: KeySetting, key: string): void {
  const keys = { ...generatedKeys(folder), [name]: key };
  writeFileAtomic.sync(keysIn(folder), JSON.stringify(keys, null, 2), { mode: 0o600 });
  const entries = openSync(folder, 'r');
  fsyncSync(entries);
  closeSync(entries);
}

/** The kernel's lock: it goes with a process that is killed, and stays with one that is paused. */
export async function lockFolder(path: string): Promise<() => void> {
  const { tryLock } = await import('fs-native-extensions').catch((cause: unknown) => {
    throw new StartupError(
      'BELAY_DATA_DIR: Belay cannot lock this folder here. On Linux that needs glibc, on x64 or arm64, and Alpine has musl. Use a system such as Debian, or set DATABASE_URL and the two keys.',
      { cause },
    );
  });
  const file = openSync(join(createFolder(path), 'lock'), 'a');
  if (!tryLock(file)) throw new StartupError(`BELAY_DATA_DIR: another Belay is using ${path}`);
  return () => closeSync(file);
}

export function createFolder(path: string): string {
  try {
    mkdirSync(path, { recursive: true, mode: 0o700 });
    return path;
  } catch (cause) {
    throw new StartupError(`BELAY_DATA_DIR: cannot create ${path}`, { cause });
  }
}
