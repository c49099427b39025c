import { Fragment, type ReactNode } from 'react';
import type { Change, Difference } from '../api/types';
import { count } from '../ui/count';
import classes from './diff.module.css';

/** What a change took away and what it put there, path by path. */
export function Diff({
  change: { differences, more },
}: {
  change: Pick<Change, 'differences' | 'more'>;
}): ReactNode {
  if (differences.length === 0) return null;
  return (
    <div role="group" aria-label="Differences" className={classes.diff}>
      {differences.map(({ object, path, from, to, what }, index) => (
        <Fragment key={`${object} ${path}`}>
          <div className={classes.place}>
            {object !== differences[index - 1]?.object && (
              <span className={classes.object}>{object} </span>
            )}
            {breakable(path)} {what && `(${what})`}
          </div>
          {from !== null && <del>{signed('-', from)}</del>}
          {to !== null && <ins>{signed('+', to)}</ins>}
        </Fragment>
      ))}
      {more && <div className={classes.place}>and {count(more, 'more difference')}</div>}
    </div>
  );
}

/** On a phone, a long path breaks after a slash and not within a word. */
const breakable = (path: string): ReactNode =>
  path.split(/(?<=\/)/).map((segment, index) => (
    <Fragment key={index}>
      {segment}
      <wbr />
    </Fragment>
  ));

const signed = (sign: string, value: Difference['from']): string =>
  String(value).replace(/^/gm, `${sign} `);
