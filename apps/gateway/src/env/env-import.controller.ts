import { Body, Controller, Post } from '@nestjs/common';
import { z } from 'zod';
import { compareEnvVars, Difference, EnvAnswer, Note, Refusal, setEnvVars } from '#contracts';
import { type Answer, Call, type MemberCall, Route, PathParam } from '../api/route.js';
import { parseDotenv } from './dotenv.js';

const MAX_PROBLEMS = 100;

const File = z.strictObject({ text: z.string().describe('The contents of a .env file') });
const Import = File.extend({ note: Note.optional() });
const Preview = z
  .object({
    variables: z.array(z.object({ name: z.string(), line: z.int(), difference: Difference })),
    problems: z.array(z.object({ line: z.int(), message: z.string() })),
  })
  .meta({ id: 'EnvPreview' });
type Preview = z.infer<typeof Preview>;

@Controller('apps/:id/env-file')
export class EnvImportController {
  @Post('preview')
  @Route(
    { ...compareEnvVars, name: 'preview_env_file' },
    'See what a .env file would change',
    Preview,
  )
  async preview(
    @PathParam() app: string,
    @Body({ schema: File }) { text }: z.infer<typeof File>,
    @Call() call: MemberCall,
  ): Answer<Preview> {
    const { variables, problems } = parseDotenv(text);
    call.target = app;
    const differences = await call.send(compareEnvVars, {
      app,
      set: variables.map(({ name, value }) => ({ name, value })),
    });
    if (differences instanceof Refusal) return differences;
    return {
      variables: variables.map(({ name, line }) => ({
        name,
        line,
        difference: differences[name] ?? 'added',
      })),
      problems: problems.slice(0, MAX_PROBLEMS),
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
    const {
      variables,
      problems: [problem],
    } = parseDotenv(text);
    call.target = app;
    if (problem)
      return new Refusal(
        'invalid-arguments',
        `Line ${problem.line}: ${problem.message} Nothing was changed.`,
      );
    const all = variables.map(({ name, value }) => ({ name, value }));
    const differences = await call.send(compareEnvVars, { app, set: all });
    if (differences instanceof Refusal) return differences;
    return call.send(setEnvVars, {
      app,
      note,
      set: all.filter(({ name }) => differences[name] !== 'unchanged'),
    });
  }
}
