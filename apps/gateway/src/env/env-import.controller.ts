import { Body, Controller, Post } from '@nestjs/common';
import { z } from 'zod';
import {
  checkEnvVars,
  compareEnvVars,
  EnvAnswer,
  EnvPreview,
  MAX_ENV_PROBLEMS,
  Note,
  Refusal,
  setEnvVars,
} from '#contracts';
import { type DotenvFile, parseDotenv } from '#domain';
import { type Answer, Call, type MemberCall, Route, PathParam } from '../api/route.js';

const File = z.strictObject({ text: z.string().describe('The contents of a .env file') });
const Import = File.extend({ note: Note.optional() });

@Controller('apps/:id/env-file')
export class EnvImportController {
  @Post('preview')
  @Route(
    { ...compareEnvVars, name: 'preview_env_file' },
    'See what a .env file would change',
    EnvPreview,
  )
  async preview(
    @PathParam() app: string,
    @Body({ schema: File }) { text }: z.infer<typeof File>,
    @Call() call: MemberCall,
  ): Answer<EnvPreview> {
    const file = parseDotenv(text);
    call.target = app;
    const compared = await compare(app, file, call);
    if (compared instanceof Refusal) return compared;
    const refused = await call.send(checkEnvVars, { app, set: compared.set });
    if (refused instanceof Refusal) return refused;
    const problems = refused.map(({ name, message }) => ({ line: lineOf(file, name), message }));
    return {
      variables: compared.variables.filter(({ name }) => !refused.some((one) => one.name === name)),
      problems: [...file.problems, ...problems]
        .sort((one, other) => one.line - other.line)
        .slice(0, MAX_ENV_PROBLEMS),
      warnings: file.warnings.slice(0, MAX_ENV_PROBLEMS),
    };
  }

  @Post()
  @Route(
    { ...compareEnvVars, name: 'import_env_file' },
    'Set what differs in a .env file, as one change',
    EnvAnswer,
  )
  async import(
    @PathParam() app: string,
    @Body({ schema: Import }) { text, note }: z.infer<typeof Import>,
    @Call() call: MemberCall,
  ): Answer<EnvAnswer> {
    const file = parseDotenv(text);
    const [problem] = file.problems;
    call.target = app;
    if (problem) {
      const message = `${problem.message} Nothing was changed.`;
      return new Refusal('invalid-arguments', onLine(problem.line, message));
    }
    const compared = await compare(app, file, call);
    if (compared instanceof Refusal) return compared;
    const saved = await call.send(setEnvVars, { app, note, set: compared.set });
    if (!(saved instanceof Refusal)) return saved;
    const { reason, message, details } = saved;
    return new Refusal(reason, onLine(lineOf(file, details.names?.[0]), message), details);
  }
}

/** `set` is what differs, which is all that an import saves. */
async function compare(
  app: string,
  { variables }: DotenvFile,
  call: MemberCall,
): Answer<Pick<EnvPreview, 'variables'> & { set: { name: string; value: string }[] }> {
  const all = variables.map(({ name, value }) => ({ name, value }));
  const differences = await call.send(compareEnvVars, { app, set: all });
  if (differences instanceof Refusal) return differences;
  return {
    variables: variables.map(({ name, line }) => ({
      name,
      line,
      difference: differences[name] ?? 'added',
    })),
    set: all.filter(({ name }) => differences[name] !== 'unchanged'),
  };
}

const lineOf = ({ variables }: DotenvFile, name?: string): number =>
  variables.find((variable) => variable.name === name)?.line ?? 0;

const onLine = (line: number, message: string): string =>
  line > 0 ? `Line ${line}: ${message}` : message;
