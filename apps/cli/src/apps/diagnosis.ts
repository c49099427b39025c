import { stringify } from 'yaml';
import {
  ACTION_OPERATIONS,
  Action,
  type ChangeView,
  Description,
  Diagnosis,
  type Finding,
  listChanges,
  type NextCall,
  OPTION_WORDS,
  stepOptionsOf,
  StepOptions,
} from '#contracts';
import { askApi, withQuery } from '../api.js';
import { by, diffText, lines, type Output, pathOf, prefixed, print, section } from '../output.js';

function changeText(change: ChangeView): string {
  const { at, appPath, actor, via, job, reverts, steps, healthAfter, differences, more } = change;
  const { release, overwrote = [] } = change;
  const head = [
    at,
    appPath,
    actor.type !== 'external' && job && `${job.kind}${reverts ? ' undone' : ''}`,
    actor.type === 'external' && via ? `via ${via}` : `by ${by(actor)}`,
    release && `release ${release.name}, revision ${release.revision}`,
    steps !== undefined && `steps: ${steps}`,
    `${healthAfter} after`,
    change.id,
  ];
  const lost = overwrote.map(
    ({ object, path }) => `  overwrote Belay's change to ${object} ${path}`,
  );
  return lines([lines(head, '  '), diffText(differences, more), ...lost]);
}

/** The command that does what an agent's call would. */
function commandOf({ tool, arguments: { app, ...given } }: NextCall): string | undefined {
  const action = Action.options.find((each) => ACTION_OPERATIONS[each].name === tool);
  if (!action) return undefined;
  const options = StepOptions.parse(given);
  const words = stepOptionsOf(action).flatMap((option) => {
    const [flag] = /^--[\w-]+/.exec(OPTION_WORDS[option].cli[0]) ?? [];
    return options[option] === undefined ? [] : [flag, String(options[option])];
  });
  return lines(['Next: belay', action, String(app), ...words, '--wait'], ' ');
}

const findingText = ({ cause, app, evidence, change, next }: Finding, index: number): string =>
  lines([
    `${index + 1}. ${cause}${app ? ` (${app})` : ''}`,
    prefixed('   ', lines([evidence, change && changeText(change), next && commandOf(next)])),
  ]);

export async function diagnose(app: string, output: Output): Promise<void> {
  const diagnosis = await askApi(Diagnosis, 'GET', `${pathOf(app)}/diagnosis`);
  const { summary, findings, evidence, recentChanges, lookedAt, notSeen } = diagnosis;
  const parts = [
    summary,
    ...findings.map(findingText),
    section('Logs', evidence.logs ? [evidence.logs] : []),
    section('Recent changes', recentChanges?.map(changeText)),
    section('Looked at', lookedAt),
    section('Not seen', notSeen),
  ];
  print(output, diagnosis, lines(parts, '\n\n'));
}

export async function describe(app: string, output: Output): Promise<void> {
  const description = await askApi(Description, 'GET', `${pathOf(app)}/description`);
  print(output, description, stringify(description).trimEnd());
}

export async function changes(
  app: string | undefined,
  { json, ...query }: Output & { since?: string; limit: string },
): Promise<void> {
  const answer = await askApi(listChanges.output, 'GET', withQuery('/changes', { app, ...query }));
  const texts = answer.items.length > 0 ? answer.items.map(changeText) : ['No changes.'];
  print({ json }, answer, lines([...texts, section('Not seen', answer.notSeen)], '\n\n'));
}
