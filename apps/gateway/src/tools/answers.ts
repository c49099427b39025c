import type { CallToolResult } from '@modelcontextprotocol/server';
import {
  type Acceptance,
  type ActionAnswer,
  JOB_WORDS,
  links,
  type Page,
  Refusal,
} from '#contracts';
import { count, grantsNoApps, isOpen, sentences } from '#domain';
import type { ToolAnswer, ToolContext } from './tool.js';

/** Some clients show the model only the text, and others only the structure: each says it all. */
export function toolResult(result: ToolAnswer | Refusal): CallToolResult {
  const structuredContent = result instanceof Refusal ? refusalAnswer(result) : result;
  const { message, ...fields } = structuredContent;
  const content = [{ type: 'text', text: `${message}\n${JSON.stringify(fields)}` } as const];
  return result instanceof Refusal
    ? { content, structuredContent, isError: true }
    : { content, structuredContent };
}

export function refusalAnswer(refusal: Refusal): ToolAnswer {
  const { code, reason, retry } = refusal;
  const { advice, ...details } = refusal.details;
  const { retryAfterSeconds: wait } = details;
  const message = sentences(
    refusal.message,
    retry === 'never' && (code === 'failed' ? 'Do not retry it as it is.' : 'Do not retry.'),
    wait !== undefined && `Wait ${count(wait, 'second')}, then try again.`,
    advice,
  );
  return { message, code, reason: reason === 'internal' ? undefined : reason, retry, ...details };
}

type Accepted = Acceptance & Partial<Pick<ActionAnswer, 'job' | 'billing'>>;

/** The answer to any change. Its words are fixed: they hold no name and no value. */
export function accepted<Answer extends Accepted>(
  answer: Answer | Refusal,
  words: string | ((answer: Answer) => string),
): ToolAnswer | Refusal {
  if (answer instanceof Refusal) return answer;
  const { job, repeat, changesLeft, billing, warning } = answer;
  const whatWasAccepted = typeof words === 'string' ? words : words(answer);
  const open = job && isOpen(job);
  const checkAfterSeconds = job && JOB_WORDS[job.kind].checkAfterSeconds;
  const message = sentences(
    repeat ? repeated(answer) : sentences(whatWasAccepted, billing?.summary),
    warning,
    open &&
      `It is not done yet: wait with get_deployment, or look again with get_app in ${checkAfterSeconds} seconds.`,
    changesLeft !== undefined &&
      changesLeft <= 2 &&
      `Warning: ${count(changesLeft, 'change')} left this hour. Going past that freezes this connection until a person lifts it.`,
  );
  return { message, ...answer, ...(job && { checkAfterSeconds }) };
}

function repeated({ job, state, acceptedAgainInSeconds = 0 }: Accepted): string {
  if (job && isOpen(job)) return 'This repeats a call that is still running, and runs only once.';
  return sentences(
    'Nothing ran this time: this repeats a call that was accepted under two minutes ago.',
    job && `Its job ended as "${job.status}".`,
    `The app is now ${state}. The same call counts as a new one in ${count(acceptedAgainInSeconds, 'second')}.`,
  );
}

export const whereAccessIsGiven = ({ settings, call }: ToolContext): string =>
  settings.publicUrl + links.connection(call.principal.connection.id);

export const MORE_PAGES = 'There are more: pass `next` as `cursor`.';

export function listed<Item>(
  { items, next }: Page<Item>,
  noun: string,
  whenEmpty: string,
): ToolAnswer {
  const message = sentences(
    items.length > 0 ? `${count(items.length, noun)}, newest first.` : whenEmpty,
    next && MORE_PAGES,
  );
  return { message, items, next };
}

export const nothingGranted = (nouns: string, context: ToolContext): string =>
  `No ${nouns} here are granted to this connection. A person can grant access at ${whereAccessIsGiven(context)}`;

/** To a connection that sees no app, "nothing was found" would read as "all is well". */
export const unlessUngranted = (whenEmpty: string, context: ToolContext): string =>
  grantsNoApps(context.call.principal.connection.grant)
    ? nothingGranted('apps', context)
    : whenEmpty;
