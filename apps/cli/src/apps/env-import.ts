import { EnvAnswer } from '#contracts';
import { count, parseDotenv } from '#domain';
import { StartupError } from '#settings';
import { askApi } from '../api.js';
import { readInput } from '../input.js';
import { lines, type Output, pathOf, print } from '../output.js';

export interface EnvImportOptions extends Output {
  file: string;
  note?: string;
}

const APPLIES: Record<EnvAnswer['applies'], string> = {
  now: 'The app restarts now.',
  'next-start': 'The app gets the change at its next start.',
  'first-deploy': 'The app gets the change at its first deploy.',
};

/** It sends every variable. Asking which of them differ would let a personal key test a guess at a value. */
export async function importEnv(app: string, options: EnvImportOptions): Promise<void> {
  const { file, note } = options;
  const { variables, problems, warnings } = parseDotenv(await readInput(file));
  const located = ({ line, message }: (typeof problems)[number]): string =>
    `${file}:${line}: ${message}`;
  if (problems.length > 0)
    throw new StartupError(lines([...problems.map(located), 'Nothing was changed.']));
  for (const warning of warnings) console.error(`belay: ${located(warning)}`);

  const set = variables.map(({ name, value }) => ({ name, value }));
  const saved = await askApi(EnvAnswer, 'PATCH', `${pathOf(app)}/env`, { set, note });
  const outcome = `${count(saved.set.length, 'variable')} saved. ${APPLIES[saved.applies]}`;
  print(options, saved, lines([outcome, saved.warning]));
}
