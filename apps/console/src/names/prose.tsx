import { Fragment, type ReactNode } from 'react';
import { paths } from '../paths';
import { TextLink } from '../ui/text-link';
import { ID_PATTERN } from './lookup';
import { NameLink } from './name';

/** Such as "its job job_01…", where the noun says as much as a name would. */
const NOUN = '(?:\\b(job|incident|change|plan) )?';
// The change that reverts a job has the job's id and `-back`.
const REFERENCE = new RegExp(`${NOUN}(${ID_PATTERN})(?:-back)?|\\b(call_[0-9a-z]{26})\\b`, 'g');

/**
 * Belay's sentences hold ids, for agents and scripts. Here each becomes a name and a link. An audit
 * id stays, because it is what a person passes on. Anything but text is shown as it is.
 */
export function Prose({ children: text }: { children?: ReactNode }): ReactNode {
  if (typeof text !== 'string') return text;
  const parts: ReactNode[] = [];
  let shownUpTo = 0;
  for (const { 0: all, 1: noun, 2: id, 3: callId = '', index } of text.matchAll(REFERENCE)) {
    parts.push(
      <Fragment key={index}>
        {text.slice(shownUpTo, index)}
        {id ? (
          <NameLink id={id}>{noun}</NameLink>
        ) : (
          <TextLink to={paths.audit({ callId })}>{callId}</TextLink>
        )}
      </Fragment>,
    );
    shownUpTo = index + all.length;
  }
  return [...parts, text.slice(shownUpTo)];
}
