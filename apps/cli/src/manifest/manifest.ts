import { isNode, LineCounter, parseDocument } from 'yaml';
import type { z } from 'zod';
import { lookAlikeIn } from '#contracts';
import { StartupError } from '#settings';
import { readInput } from '../input.js';
import { lines } from '../output.js';
import { Contents, type ManifestApp, type ManifestEnvironment } from './schema.js';

export type Place = PropertyKey[];

export interface Manifest extends z.infer<typeof Contents> {
  /** The file and line of a place in it, such as `belay.yaml:12`. */
  where(place: Place): string;
}

/** A part of the file, with the path that Belay knows it by. */
export interface Located<Part> {
  wanted: Part;
  path: string;
  place: Place;
}

export const environmentsIn = ({ projects }: Manifest): Located<ManifestEnvironment>[] =>
  projects.flatMap(({ name, environments }, first) =>
    environments.map((wanted, second) => ({
      wanted,
      path: `${name}/${wanted.name}`,
      place: ['projects', first, 'environments', second],
    })),
  );

export const appsIn = ({
  wanted,
  path,
  place,
}: Located<ManifestEnvironment>): Located<ManifestApp>[] =>
  wanted.apps.map((app, index) => ({
    wanted: app,
    path: `${path}/${app.name}`,
    place: [...place, 'apps', index],
  }));

/** Names every mistake in a `belay.yaml`, with its line. */
export async function readManifest(file: string): Promise<Manifest> {
  const lineCounter = new LineCounter();
  // YAML lets a CR alone end a line, which the parser does not know.
  const text = (await readInput(file)).replace(/\r(?!\n)/g, '\n');
  const document = parseDocument(text, {
    lineCounter,
    prettyErrors: false,
    merge: true,
  });
  const at = (offset: number): string => `${file}:${lineCounter.linePos(offset).line}`;
  const where = (place: Place): string => {
    const node = document.getIn(place, true);
    if (isNode(node) && node.range) return at(node.range[0]);
    return place.length > 0 ? where(place.slice(0, -1)) : at(0);
  };
  const mistaken = (mistakes: string[]): StartupError =>
    new StartupError(lines([...mistakes, oddSpace(text, at)]));
  const [broken] = document.errors;
  if (broken) throw mistaken([`${at(broken.pos[0])}: ${broken.message}`]);
  if (!document.contents) throw new StartupError(`${file}: is empty`);

  const { data, error } = Contents.safeParse(resolve(() => document.toJS(), file));
  if (data) return { ...data, where };
  const mistakes = error.issues.map((issue) => {
    const place =
      issue.code === 'unrecognized_keys' ? [...issue.path, ...issue.keys.slice(0, 1)] : issue.path;
    return `${where(place)}: ${String(place.findLast((key) => typeof key === 'string') ?? 'the file')}: ${issue.message}`;
  });
  throw mistaken(mistakes);
}

/** Text from a web page may have no-break spaces. To YAML they are letters, which makes for mistakes that nobody can see. */
function oddSpace(text: string, at: (offset: number) => string): string | undefined {
  const found = /(?! )[\p{Zs}\u200B](?<=(?:^|[:-]) *.)|(?! )\p{Zs}(?=:)/mu.exec(text);
  return found
    ? `${at(found.index)}: ${lookAlikeIn(found[0])} YAML needs a plain space.`
    : undefined;
}

/** An alias with no anchor, or too many of them, shows only now. */
function resolve(toJs: () => unknown, file: string): unknown {
  try {
    return toJs();
  } catch (cause) {
    throw new StartupError(`${file}: ${(cause as Error).message}`, { cause });
  }
}
