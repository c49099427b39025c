import {
  type AppEvent,
  MAX_PREVIEW_HOURS,
  type PreviewAnswer,
  type PreviewBrief,
  type PreviewOrigin,
  type PreviewSettings,
  Refusal,
} from '#contracts';
import { type App, openJob } from '../apps/app.js';
import { decideDelete } from '../apps/decide.js';
import type { Decision } from '../decision.js';
import { envChanged } from '../env/changes.js';
import { decideSecretEdit, type EnvEdit, type SealedAssignment } from '../env/rules.js';
import { barred, decideAction, previewHold } from '../jobs/act.js';
import type { ActionDecision, ChangeRequest } from '../jobs/request.js';
import { busy } from '../jobs/refusals.js';
import { findRepeat, requestOf } from '../jobs/repeats.js';
import { hasTrait } from '../runtimes/traits.js';

export type Preview = App & { preview: PreviewOrigin };

export type PreviewDecision = Decision<AppEvent, Omit<PreviewAnswer, 'preview'>> | Refusal;

const DEFAULTS: PreviewSettings = { enabled: false, limit: 3, lifetimeHours: 24, baseUrl: null };

export const isPreview = (app: App): app is Preview => app.preview !== undefined;

export function previewSettingsOf({ previews }: App): PreviewSettings {
  const { enabled, limit, lifetimeHours, baseUrl } = previews ?? DEFAULTS;
  return { enabled, limit, lifetimeHours, baseUrl };
}

export function previewBrief({ id, name, preview }: Preview): PreviewBrief {
  const { parentId, expiresAt, address } = preview;
  return { id, name, parentId, expiresAt, address };
}

export const hoursAfter = (time: string, hours: number): string =>
  new Date(Date.parse(time) + hours * 3_600_000).toISOString();

/** Why an app can have no previews, whatever its settings say. */
function unfitForPreviews(app: App): Refusal | undefined {
  if (app.preview) return new Refusal('wrong-state', 'A preview has no previews of its own.');
  if (hasTrait(app, 'versions')) return undefined;
  return new Refusal('wrong-state', 'The app has no repository, so it has no versions to preview.');
}

export function decidePreviewSettings(
  app: App,
  request: ChangeRequest,
  changes: Partial<PreviewSettings>,
  edit: Pick<EnvEdit, 'set' | 'remove'>,
): AppEvent[] | Refusal {
  const settings = { ...previewSettingsOf(app), ...changes };
  const refusal = barred(app, request) ?? (settings.enabled ? unfitForPreviews(app) : undefined);
  if (refusal) return refusal;
  const edits = edit.set.length + edit.remove.length > 0;
  const variables = edits ? decideSecretEdit(app.previews?.variables ?? {}, edit) : {};
  return variables instanceof Refusal
    ? variables
    : [{ type: 'previews.configured', settings, variables }];
}

/** @param live how many previews it has that are not being deleted */
export function previewRefusal(
  parent: App,
  request: ChangeRequest,
  live: number,
): Refusal | undefined {
  const { enabled, limit } = previewSettingsOf(parent);
  const refusal =
    barred(parent, request) ?? unfitForPreviews(parent) ?? previewHold(parent, request);
  if (refusal) return refusal;
  if (!enabled) {
    const message =
      "Previews are off for this app. A person turns them on, on the app's Previews tab.";
    return new Refusal('previews-off', message, { advice: 'Tell a person.' });
  }
  if (live < limit) return undefined;
  return new Refusal('preview-limit', `The app has as many previews as it may: ${limit}.`, {
    advice: 'Use one of them again with redeploy_preview, or make room with delete_preview.',
  });
}

/** They are a new preview's env vars, and its build arguments too. */
export function previewVariables(app: App, set: SealedAssignment[]): AppEvent[] {
  if (set.length === 0) return [];
  const variables = Object.fromEntries(
    set.map(({ name, valueId, bytes }) => [name, { valueId, bytes }]),
  );
  return [envChanged(app, 'change', variables), { type: 'build.configured', arguments: variables }];
}

/** A redeploy of the same version is no repeat of it, and does run. */
export const decideFirstDeploy = (
  app: App,
  request: ChangeRequest,
  version: string,
): ActionDecision =>
  decideAction(app, { ...request, action: 'deploy', version, forgetsOptions: true });

export function decideExtension(
  app: Preview,
  request: ChangeRequest,
  hours: number,
): PreviewDecision {
  const repeated = findRepeat(app, request, requestOf('extend', hours));
  if (repeated) return { events: [], outcome: repeated.acceptance };
  const refusal = barred(app, request);
  if (refusal) return refusal;

  const latest = hoursAfter(app.createdAt, MAX_PREVIEW_HOURS);
  if (app.preview.expiresAt >= latest) {
    return new Refusal(
      'wrong-state',
      'A preview lives for 7 days at most, and this one has them all.',
      {
        advice: 'Make a new one with create_preview when it has expired.',
      },
    );
  }
  const wanted = hoursAfter(app.preview.expiresAt, hours);
  const expiresAt = wanted < latest ? wanted : latest;
  return {
    events: [{ type: 'preview.extended', hours, expiresAt, note: request.note }],
    outcome: { repeat: false, state: app.state },
  };
}

/** With no version: the one that it has, or else the one that it failed to build. */
export const decideRedeploy = (
  app: Preview,
  request: ChangeRequest,
  version?: string,
): PreviewDecision =>
  decideAction(app, {
    ...request,
    action: 'deploy',
    version: version ?? (app.release ?? app.job?.release)?.version,
  });

export function decidePreviewDeletion(app: Preview, request: ChangeRequest): PreviewDecision {
  const repeated = findRepeat(app, request, 'delete');
  if (repeated) return { events: [], outcome: { ...repeated.acceptance, job: repeated.first.job } };
  const open = openJob(app);
  const refusal = barred(app, request) ?? (open && busy(open));
  if (refusal && request.actor.type === 'agent') return refusal;

  const { events, outcome: job } = decideDelete(app, request.jobId, request.note);
  return { events, outcome: { repeat: false, state: 'deleting', job } };
}
