import { JOB_WORDS, type PlanStep } from '#contracts';
import { sentences } from '#domain';

/** By names alone: the values are for those who sign in. */
export function describeStep({ app, action, changes }: PlanStep): string {
  const { version, env, instance, differences = [], dangers = [], warning } = changes;
  const objects = [...new Set(differences.map(({ object }) => object))];
  const details = [
    ...(version ? [`from ${version.from ?? 'no version'} to ${version.to}`] : []),
    ...Object.entries(env ?? {}).flatMap(([what, names]) =>
      names.length > 0 ? [`${names.join(', ')} ${what}`] : [],
    ),
    ...(instance ? [`only ${instance}`] : []),
    ...(action === 'restore'
      ? [objects.join(', ')]
      : differences.map(({ path, from, to }) => `${path} from ${from ?? 'none'} to ${to}`)),
  ];
  const step = `${JOB_WORDS[action].verb} ${app.path}${details.length > 0 ? `: ${details.join('; ')}` : ''}.`;
  return sentences(step, ...dangers, warning);
}
