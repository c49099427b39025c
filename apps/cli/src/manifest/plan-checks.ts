import { type AppView, CheckChanges, CheckSettings, CheckView } from '#contracts';
import { listAll } from '../api.js';
import { pathOf } from '../output.js';
import {
  canKeepHeader,
  type Change,
  counterparts,
  differences,
  headerNeeds,
  headerToSend,
  type Need,
  type PlanOptions,
  send,
} from './change.js';
import type { Located } from './manifest.js';
import type { ManifestApp, ManifestCheck } from './schema.js';
import { type Secret, valueOf } from './variables.js';

export const checksOf = (appId: string): Promise<CheckView[]> =>
  listAll(CheckView, `/apps/${appId}/checks`);

export async function planChecks(
  { wanted: { checks = [] }, path, place }: Located<ManifestApp>,
  existing: AppView | undefined,
  options: PlanOptions,
): Promise<Change[]> {
  const stored = counterparts(
    checks,
    existing && checks.length > 0 ? await checksOf(existing.id) : [],
  );
  return checks.flatMap((wanted, index) =>
    planCheck({ wanted, path, place: [...place, 'checks', index] }, stored[index], options),
  );
}

function planCheck(
  { wanted, path, place }: Located<ManifestCheck>,
  stored: CheckView | undefined,
  options: PlanOptions,
): Change[] {
  const { kind, header, keyword, ...open }: ManifestCheck & { keyword?: Secret } = wanted;
  const settings: CheckSettings = {
    kind,
    ...open,
    hasKeyword: keyword !== undefined,
    headerName: header?.name ?? null,
    hasHeaderValue: header !== undefined,
  };
  const keepsHeader = canKeepHeader(stored, wanted, options);
  const keepsKeyword =
    kind !== 'uptime' ||
    (stored?.hasKeyword === settings.hasKeyword && !(options.updateSecrets && keyword));
  const differing = differences(stored && CheckSettings.parse(stored), settings);
  if (differing.length === 0 && keepsHeader && keepsKeyword) return [];

  const ofKeyword: Need[] = keyword
    ? [{ secret: keyword, form: CheckChanges.shape.keyword, field: ['keyword'] }]
    : [];
  const body = (): object => ({
    ...open,
    header: keepsHeader ? undefined : headerToSend(header),
    keyword: keepsKeyword ? undefined : keyword ? valueOf(keyword) : null,
  });
  return [
    {
      what: `${stored ? 'change' : 'create'} check ${open.name} of app ${path}`,
      place,
      newName: stored ? undefined : open.name,
      differences: differing,
      needs: [...(keepsHeader ? [] : headerNeeds(header)), ...(keepsKeyword ? [] : ofKeyword)],
      make: () =>
        stored
          ? send('PATCH', `/checks/${stored.id}`, body())
          : send('POST', `${pathOf(path)}/checks`, { kind, ...body() }),
    },
  ];
}
