import { Fragment, type ReactNode } from 'react';
import { paths } from '../paths';
import { TextLink } from '../ui/text-link';
import { fullTime } from '../ui/time';
import classes from '../ui/ui.module.css';
import { ID_PATTERN } from './lookup';
import { NameLink } from './name';

const MACHINE_WORDS = new RegExp(
  [
    // In "its job job_01…", the noun says as much as a name would. A job's reversal adds `-back`.
    `(?:\\b(?<noun>job|incident|change|plan) )?(?<id>${ID_PATTERN})(?:-back)?`,
    /\b(?<callId>call_[0-9a-z]{26})\b/.source,
    /\b\d{4}-\d\d-\d\dT\d\d:\d\d:\d\d(?:\.\d+)?Z/.source,
  ].join('|'),
  'g',
);

function forPeople({ 0: time, groups: { noun, id, callId } = {} }: RegExpExecArray): ReactNode {
  if (id) return <NameLink id={id}>{noun}</NameLink>;
  // It stays as it is, because it is what a person passes on.
  if (callId) return <TextLink to={paths.audit({ callId })}>{callId}</TextLink>;
  return Number.isNaN(Date.parse(time)) ? time : fullTime(time);
}

/**
 * Belay's sentences hold ids and ISO times, for agents and scripts. Here they become names with
 * links, and local times. Anything but text is shown as it is.
 */
export function Prose({ children: text }: { children?: ReactNode }): ReactNode {
  if (typeof text !== 'string') return text;
  const parts: ReactNode[] = [];
  let shownUpTo = 0;
  for (const match of text.matchAll(MACHINE_WORDS)) {
    parts.push(
      <Fragment key={match.index}>
        {text.slice(shownUpTo, match.index)}
        <span className={classes.inSentence}>{forPeople(match)}</span>
      </Fragment>,
    );
    shownUpTo = match.index + match[0].length;
  }
  return [...parts, text.slice(shownUpTo)];
}
