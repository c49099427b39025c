import { isDeepStrictEqual } from 'node:util';
import { z } from 'zod';
import { HttpHeader, type ProjectView, type RuntimeConfig } from '#contracts';
import { HIDDEN } from '#secrets';
import { askApi } from '../api.js';
import type { Place } from './manifest.js';
import { type Secret, valueOf, variableOf } from './variables.js';

/** A secret that a change sends, and what it must look like. */
export interface Need {
  secret: Secret;
  form: z.ZodType;
  field: Place;
}

export interface Change {
  what: string;
  place: Place;
  /** Lines that begin with `-` or `+`. */
  differences?: string[];
  needs?: Need[];
  /** Set if the change makes something of this name, or renames it to this. */
  newName?: string;
  /** Set if the change gives an app this runtime. */
  runs?: { runtime: RuntimeConfig; appId?: string };
  make(): Promise<unknown>;
}

/** What the file says, and cannot be. */
export interface Mistake {
  place: Place;
  mistake: string;
}

export type Step = Change | Mistake;

export interface PlanOptions {
  /** Belay shows no secret, so none can be compared. With this, all are sent again. */
  updateSecrets?: boolean;
}

export const inUrl = encodeURIComponent;

const Answer = z.looseObject({ path: z.string().optional(), warning: z.string().optional() });

export async function send(
  method: string,
  path: string,
  body: object,
): Promise<Record<string, unknown>> {
  const answer = await askApi(Answer, method, path, body);
  if (answer.warning) console.error(`belay: ${answer.path}: ${answer.warning}`);
  return answer;
}

/** A stored secret never goes to a new address, so the header is then sent again. */
export const canKeepHeader = (
  stored: { url: string | null; headerName: string | null } | undefined,
  { url, header }: { url: string; header?: { name: string } },
  { updateSecrets }: PlanOptions,
): boolean =>
  stored?.url === url && stored.headerName === (header?.name ?? null) && !(updateSecrets && header);

export const headerNeeds = (header?: { value: Secret }): Need[] =>
  header
    ? [{ secret: header.value, form: HttpHeader.shape.value, field: ['header', 'value'] }]
    : [];

export const headerToSend = (header?: { name: string; value: Secret }): object | null =>
  header ? { name: header.name, value: valueOf(header.value) } : null;

/** The values that differ, by their paths. A list is one value, and null is none. */
export function differences(stored: object | undefined, wanted: object): string[] {
  const [before, after] = [leavesOf(stored), leavesOf(wanted)];
  return [...new Set([...after.keys(), ...before.keys()])]
    .filter((path) => !isDeepStrictEqual(before.get(path), after.get(path)))
    .flatMap((path) => {
      const [was, is] = [before.get(path), after.get(path)];
      // What a secret replaces was most likely one too.
      const old = [is].flat().some(variableOf) ? HIDDEN : inWords(was);
      return [
        was !== undefined && `- ${path}: ${old}`,
        is !== undefined && `+ ${path}: ${inWords(is)}`,
      ];
    })
    .filter((line) => line !== false);
}

const inWords = (value: unknown): string =>
  JSON.stringify(value, (_key, each: unknown) =>
    variableOf(each) ? { env: variableOf(each) } : each,
  );

function leavesOf(value: unknown, path: string[] = []): Map<string, unknown> {
  if (value === undefined || value === null) return new Map();
  if (typeof value !== 'object' || Array.isArray(value)) return new Map([[path.join('.'), value]]);
  return new Map(
    Object.entries(value).flatMap(([key, child]) => [...leavesOf(child, [...path, key])]),
  );
}

export const inOrder = (names: Iterable<string>): string[] => [...new Set(names)].sort();

/**
 * For each that is wanted, the stored one that it means. Belay lets two checks or channels share a name, so the
 * first of a name means the oldest, and so on.
 *
 * @param stored newest first, as lists are
 */
export function counterparts<Stored extends { kind: string; name: string }>(
  wanted: { kind: string; name: string }[],
  stored: Stored[],
): (Stored | undefined)[] {
  const left = stored.toReversed();
  return wanted.map(({ kind, name }) => {
    const index = left.findIndex((each) => each.kind === kind && each.name.normalize() === name);
    return index < 0 ? undefined : left.splice(index, 1)[0];
  });
}

/** Each environment's path, by its id. */
export const environmentPaths = (projects: ProjectView[]): Map<string, string> =>
  new Map(
    projects.flatMap(({ name, environments }) =>
      environments.map((each) => [each.id, `${name}/${each.name}`]),
    ),
  );
