import { z } from 'zod';
import { AppRef, Assignment, type EnvAnswer, Note, setEnvVars } from '#contracts';
import { count, sentences } from '#domain';
import { envVarsView } from '#store';
import { pageWithin, WholeListQuery } from '../calls/whole-lists.js';
import { accepted, MORE_PAGES } from '../tools/answers.js';
import { anApp } from '../tools/targets.js';
import { tool } from '../tools/tool.js';

const APPLIES: Record<EnvAnswer['applies'], string> = {
  now: 'The env change is accepted, and the app restarts with it. If that breaks a healthy app, Belay reverts it.',
  'next-start':
    'The env change is stored. The app is not running and was not started: it applies at the next start.',
  'first-deploy':
    'The env change is stored. The app has never been deployed: it applies at the first deploy.',
};

export const envTools = [
  tool({
    name: 'list_env_vars',
    title: 'List env vars',
    description:
      "Lists the names of an app's env vars. No tool shows a value. Those that are locked, or come from a database, only a person can change.",
    toolset: 'env',
    permission: 'read',
    input: z.strictObject({ app: AppRef, ...WholeListQuery.shape }),
    target: anApp,
    async run(query, { app }, { apps }) {
      const view = envVarsView(app, await apps.parentOf(app));
      const page = pageWithin(view.items, query);
      const message = sentences(
        `The app has ${count(view.items.length, 'env var')}. Values are never shown.`,
        page.next && MORE_PAGES,
      );
      return { message, ...view, ...page };
    },
  }),
  tool({
    name: 'set_env_vars',
    title: 'Set env vars',
    description:
      'Sets and removes env vars, touching only those names. A running app restarts with them, in a job that is reverted if it breaks a healthy app. One call is one change, so send all names together.',
    toolset: 'env',
    permission: setEnvVars.permission,
    write: { destructive: true, idempotent: false },
    input: z.strictObject({
      app: AppRef,
      set: z.array(Assignment).default([]),
      remove: z.array(z.string()).default([]),
      note: Note.optional(),
    }),
    target: anApp,
    run: async (args, { app }, { call }) =>
      accepted(
        await call.send(setEnvVars, { ...args, app: app.id }),
        ({ set, removed, applies }) =>
          set.length + removed.length > 0
            ? APPLIES[applies]
            : 'Nothing changed: none of those names was set.',
      ),
  }),
];
