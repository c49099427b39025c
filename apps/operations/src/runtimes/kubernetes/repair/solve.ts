import { Refusal } from '#contracts';
import type { Wish } from '../../repairer.js';
import { partWith } from '../workload/templates.js';
import { containerOf, templateOf } from '../workload/workload.js';
import { reversed } from './edits.js';
import { eviction } from './eviction.js';
import { resize } from './resize.js';
import { restore } from './restore.js';
import { scale } from './scale.js';
import type { Situation, Solution } from './situation.js';
import { undo } from './undo.js';

export function solve(situation: Situation, wish: Wish): Solution | Refusal {
  switch (wish.action) {
    case 'restore': {
      const solution = restore(situation, wish.since);
      return solution instanceof Refusal || solution.edits.length > 0
        ? solution
        : nothingToRestore(solution);
    }
    case 'rollback':
      return rollback(situation, wish.image);
    case 'undo': {
      const version = wish.image === undefined ? [] : rollback(situation, wish.image).edits;
      return undo(situation, [...wish.edits.map(reversed), ...version]);
    }
    case 'scale':
      return scale(situation, wish.replicas);
    case 'resize':
      return resize(situation, wish);
    case 'restart':
      return eviction(situation, wish.instance);
  }
}

function rollback({ reference, container: name, tree }: Situation, image: string): Solution {
  const part = (each?: string): object =>
    partWith(tree.workload, { containers: [{ name, image: each }] });
  const present = containerOf(templateOf(tree.workload), name)?.image;
  return { edits: [{ object: reference, from: part(present), to: part(image) }] };
}

function nothingToRestore({ leftOut = [] }: Solution): Refusal {
  const reasons = [...new Set(leftOut.map(({ object, why }) => `${object}: ${why}`))].slice(0, 3);
  return new Refusal(
    'wrong-state',
    [
      'There is nothing to restore: no outside change from that one on is left to undo.',
      ...reasons,
    ].join(' '),
    { advice: 'diagnose_app says what else may help.', leftOut },
  );
}
