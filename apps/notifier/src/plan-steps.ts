import { JOB_WORDS, type PlanStep } from '#contracts';

/** By names alone: the values are for those who sign in. */
export function describeStep({ app, action, changes: { version, env } }: PlanStep): string {
  const details = [
    ...(version ? [`from ${version.from ?? 'no version'} to ${version.to}`] : []),
    ...Object.entries(env ?? {}).flatMap(([what, names]) =>
      names.length > 0 ? [`${names.join(', ')} ${what}`] : [],
    ),
  ];
  return `${JOB_WORDS[action].verb} ${app.path}${details.length > 0 ? `: ${details.join('; ')}` : ''}.`;
}
