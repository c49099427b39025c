import { isAt, type PastChange, timeInWords } from '#domain';
import type { Proposal, Rule } from './proposal.js';

const HOUR_MS = 3_600_000;
const WEEK_MS = 7 * 24 * HOUR_MS;

const undoneBy = ({ since, differences }: Proposal): PastChange[] =>
  since.filter((change) => change.differences.some((each) => differences.some(isAt(each))));

export const oldChange: Rule = (proposal) => {
  const old = undoneBy(proposal).find(({ at }) => proposal.history.now - at > WEEK_MS);
  return old && `undoes a change of ${timeInWords(old.at)}, over seven days ago`;
};

/** A change also counts as good if a later spec that still had it has proved good. */
export const settledChange: Rule = async (proposal) => {
  const { app, since, history } = proposal;
  const [first] = undoneBy(proposal);
  const proved = first && since.slice(since.indexOf(first)).find(({ good }) => good);
  const goodMs = proved ? history.now - proved.at - app.runtime.provenSeconds * 1000 : 0;
  return (
    goodMs >= HOUR_MS &&
    !(await proposal.isTroubled()) &&
    'undoes a change that has been good for over an hour, in an app with no finding'
  );
};
