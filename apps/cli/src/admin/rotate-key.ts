import { randomToken } from '#secrets';
import { beginRotation, type KeySetting, Lifetime, unlockVault } from '#service';
import { type Settings, StartupError } from '#settings';
import { type Database, Keyring, requireCurrentSchema } from '#store';
import {
  generatedKeys,
  keepKey,
  keysIn,
  lockFolder,
  openExistingDatabase,
} from '../data-folder.js';
import { recordEverywhere } from './record.js';

const SETTINGS = {
  encryption: 'BELAY_ENCRYPTION_KEY',
  integrations: 'BELAY_INTEGRATIONS_KEY',
} as const;
export type KeyName = keyof typeof SETTINGS;

export function rotateKey(settings: Settings, name: KeyName): Promise<void> {
  const setting = SETTINGS[name];
  return Lifetime.run(async (lifetime) => {
    const database = await openExistingDatabase(settings, lifetime);
    await requireCurrentSchema(database);
    const said = settings.env[setting]
      ? await rotateGiven(database, settings, setting)
      : await rotateGenerated(database, settings, setting, lifetime);
    console.log(said);
  });
}

async function rotateGiven(
  database: Database,
  settings: Settings,
  setting: KeySetting,
): Promise<string> {
  await begin(database, setting, settings.required(setting), settings.required('BELAY_NEW_KEY'));
  return `Both keys work now. Set ${setting} to the new one, and restart: its first use retires the old one.`;
}

async function rotateGenerated(
  database: Database,
  settings: Settings,
  setting: KeySetting,
  lifetime: Lifetime,
): Promise<string> {
  const {
    DATABASE_URL,
    BELAY_DATA_DIR: folder,
    BELAY_NEW_KEY: next = randomToken(),
  } = settings.env;
  // Two rotations at once could leave one's key in the file, and the other's in the database.
  if (DATABASE_URL && generatedKeys(folder)[setting]) lifetime.atEnd(await lockFolder(folder));
  await begin(
    database,
    setting,
    settings.withDefaults(generatedKeys(folder)).required(setting),
    next,
  );
  keepKey(folder, setting, next);
  await unlockVault(new Keyring(database), setting, next);
  return `${keysIn(folder)} has the new ${setting}, and the old one is retired. Earlier backups still need the old one.`;
}

function begin(database: Database, setting: KeySetting, old: string, next: string): Promise<void> {
  if (next === old) throw new StartupError(`BELAY_NEW_KEY: must differ from ${setting}`);
  return database.transaction(async () => {
    await beginRotation(new Keyring(database), setting, { old, next });
    await recordEverywhere(database, { tool: 'rotate_key', target: setting });
  });
}
