import { z } from 'zod';
import {
  AppRef,
  createPreview,
  deletePreview,
  extendPreview,
  type JobView,
  links,
  PageQuery,
  redeployPreview,
  Refusal,
} from '#contracts';
import { outOfScope, previewSettingsOf, repeatSecondsLeft } from '#domain';
import { type FoundApp, mapPage } from '#store';
import { appLine } from '../apps/tools.js';
import { accepted, listed } from '../tools/answers.js';
import { anApp, target } from '../tools/targets.js';
import { type Tool, tool, type ToolAnswer } from '../tools/tool.js';

const aPreview = target<'id', FoundApp>({
  kind: 'preview',
  argument: 'id',
  async find(id, { apps, call }) {
    const found = await apps.find(call.scope, id);
    return found instanceof Refusal || !found.app.preview
      ? outOfScope(call.scope, 'preview')
      : found;
  },
  idOf: ({ app }) => app.id,
});

/** A preview that is gone has no record to remember the call by, so its last job stands for it. */
const aPreviewOrItsDeletion = target<'id', FoundApp | JobView>({
  kind: 'preview',
  argument: 'id',
  async find(id, context) {
    const found = await aPreview.find({ id }, context);
    if (!(found instanceof Refusal)) return found;
    const { scope, principal } = context.call;
    const query = { kind: 'delete', connection: principal.connection.id, limit: 1 } as const;
    const [job] = (await context.jobs.ofApp(scope, id, query)).items;
    return job && repeatSecondsLeft(job.createdAt, new Date().toISOString()) > 0 ? job : found;
  },
  idOf: (found) => ('app' in found ? found.app.id : found.appId),
});

const deletedAlready = ({ id, kind, status }: JobView): ToolAnswer => ({
  message:
    'Nothing ran this time: this repeats a call that was accepted under two minutes ago. The preview is deleted.',
  repeat: true,
  job: { id, kind, status },
});

type ChangeWords = Pick<Tool, 'title' | 'description' | 'write'> & { accepted: string };

const change = (
  operation: typeof extendPreview | typeof redeployPreview,
  { accepted: words, ...rest }: ChangeWords,
): Tool =>
  tool({
    ...rest,
    name: operation.name,
    toolset: 'previews',
    permission: operation.permission,
    input: operation.input,
    target: aPreview,
    run: async (args, { app }, { call }) =>
      accepted(await call.send(operation, { ...args, id: app.id }), words),
  });

export const previewTools = [
  tool({
    name: 'list_previews',
    title: 'List previews',
    description:
      "Lists an app's previews, with their versions, addresses and expiry. Each is an app of its own: its id works with get_app and get_app_logs.",
    toolset: 'previews',
    permission: 'read',
    input: z.strictObject({ app: AppRef, ...PageQuery.shape }),
    target: anApp,
    async run({ limit, cursor }, { app }, { apps, call, settings }) {
      const found = await apps.list(call.scope, { parentId: app.id, limit, cursor });
      const previews = mapPage(found, (each) => ({
        ...appLine(each),
        version: each.app.release?.version ?? null,
        address: each.app.preview?.address,
        expiresAt: each.app.preview?.expiresAt,
      }));
      const { enabled, limit: atMost } = previewSettingsOf(app);
      const whenEmpty = enabled
        ? 'The app has no previews.'
        : `Previews are off for this app. A person can turn them on at ${settings.publicUrl}${links.previews(app.id)}`;
      return { ...listed(previews, 'preview', whenEmpty), enabled, limit: atMost };
    },
  }),
  tool({
    name: createPreview.name,
    title: 'Create a preview',
    description:
      "Runs another version beside an app, at its own address, with none of the app's secrets or traffic. It is removed when it expires. Counts as one change.",
    toolset: 'previews',
    permission: createPreview.permission,
    write: { destructive: false, idempotent: false },
    input: createPreview.input,
    target: anApp,
    run: async (args, { app }, { call }) =>
      accepted(
        await call.send(createPreview, { ...args, app: app.id }),
        'The preview is being deployed.',
      ),
  }),
  change(extendPreview, {
    title: 'Extend a preview',
    description:
      "Puts off a preview's expiry, to 7 days after its creation at most. Counts as one change.",
    write: { destructive: false, idempotent: false },
    accepted: 'The preview is extended: `expiresAt` is its new end.',
  }),
  change(redeployPreview, {
    title: 'Redeploy a preview',
    description:
      'Deploys a version to a preview: by default the same one again. Counts as one change.',
    write: { destructive: true, idempotent: false },
    accepted: 'The redeploy is accepted.',
  }),
  tool({
    name: deletePreview.name,
    title: 'Delete a preview',
    description:
      'Removes a preview and all that it made. The app itself is not touched. Counts as one change.',
    toolset: 'previews',
    permission: deletePreview.permission,
    write: { destructive: true, idempotent: true },
    input: deletePreview.input,
    target: aPreviewOrItsDeletion,
    async run(args, found, { call }) {
      if (!('app' in found)) return deletedAlready(found);
      const answer = await call.send(deletePreview, { ...args, id: found.app.id });
      return accepted(answer, 'The preview is being deleted.');
    },
  }),
];
