import { isAmong, isDangerous, isWorkload, sameData } from '#domain';
import { looksSecret, secretsInSettings } from '#secrets';
import { commandLine } from '../../../command-line.js';
import type { Workload } from '../../kinds/index.js';
import { allContainers } from '../../workload/pods.js';
import { configReferences } from '../../workload/references.js';
import { templateOf } from '../../workload/workload.js';
import type { Rule, Side } from './proposal.js';

/** Also a name that can load code or divert traffic, which no agent may set either. */
export const lockedName: Rule = ({ before, after, lockedNames, values }) => {
  const valuesOf = ({ settings }: Side, name: string): string[] =>
    settings.filter((each) => each.isVariable && each.name === name).map(({ value }) => value);
  const changed = [
    ...[...before.settings, ...after.settings]
      .map(({ name }) => name)
      .filter(
        (name) =>
          isLocked(name, lockedNames) && !sameData(valuesOf(before, name), valuesOf(after, name)),
      ),
    // Belay's own variables, and those from the pod's fields, are among no settings.
    ...values.flatMap(
      ({ object, path }) => (isWorkload(object) && /\/env\/(.+)$/.exec(path)?.[1]) || [],
    ),
  ];
  const name = changed.find((each) => isLocked(each, lockedNames));
  return name && `touches ${name}, which only a person can change`;
};

const isLocked = (name: string, locked: string[]): boolean =>
  isAmong(locked, name) || isDangerous(name);

interface Text {
  name: string;
  value: string;
}

/** The repair brings back a password. One that the app still has does not count. */
export const oldPassword: Rule = async ({ before, after, holdsToken }) => {
  const [present, wanted] = [textsOf(before), textsOf(after)];
  const [secrets, words] = [new Set(present.flatMap(secretsIn)), new Set(present.flatMap(wordsIn))];
  for (const text of wanted) {
    const newWords = wordsIn(text).filter((word) => !words.has(word));
    const isOld =
      secretsIn(text).some((secret) => !secrets.has(secret)) ||
      (newWords.length > 0 && (await holdsToken(newWords.join('\n'))));
    if (isOld) return `puts back a value that looks secret, in ${text.name}`;
  }
  return undefined;
};

const wordsIn = ({ value }: Text): string[] => value.split(/\s+/).filter(Boolean);

const secretsIn = ({ name, value }: Text): string[] => [
  ...(looksSecret(name) || /authorization|cookie/i.test(name) ? [value] : []),
  ...secretsInSettings(value),
  ...[...value.matchAll(/:\/\/[^\s/@:]{0,256}:([^\s/@]{1,1024})@/g)].map(
    ([, password = '']) => password,
  ),
];

/** What a Secret holds is never put back, so it is left out. */
function textsOf({ workload, settings }: Side): Text[] {
  const actions = allContainers(templateOf(workload).spec).flatMap((container) => {
    const { readinessProbe, livenessProbe, startupProbe, lifecycle } = container;
    return [readinessProbe, livenessProbe, startupProbe, lifecycle?.postStart, lifecycle?.preStop];
  });
  return [
    ...settings.filter(({ from }) => from !== 'secret'),
    ...actions.flatMap((action) => [
      ...(action?.httpGet?.httpHeaders ?? []),
      { name: 'a probe or a hook', value: commandLine(action?.exec?.command ?? []) },
    ]),
  ];
}

/**
 * The repair points at another Secret, or another key of the same one, even if another container
 * or variable uses that.
 */
export const otherSecret: Rule = ({ before, after }) => {
  const present = secretUsesOf(before.workload);
  const other = secretUsesOf(after.workload).find(
    ({ use }) => !present.some((each) => each.use === use),
  );
  return other && `points at secret/${other.name}, as the app does not now`;
};

/** Each `use` says which container gets which keys, and as which variable. */
function secretUsesOf(workload: Workload): { name: string; use: string }[] {
  const { spec } = templateOf(workload);
  return allContainers(spec).flatMap((container) => {
    const volumes = spec?.volumes?.filter(({ name }) =>
      container.volumeMounts?.some((mount) => mount.name === name),
    );
    return configReferences({
      containers: [container],
      volumes,
      imagePullSecrets: spec?.imagePullSecrets,
    })
      .filter(({ kind }) => kind === 'secret')
      .flatMap(({ name, by, keys, variableOf }) =>
        (keys?.map((key) => [key, variableOf?.(key)]) ?? [[]]).map((key) => ({
          name,
          use: JSON.stringify([by === 'driver' || container.name, name, key]),
        })),
      );
  });
}
