import { objects } from '../../k8s/support/cluster.js';
import type { Json } from '../../support/json.js';
import { variablesFor } from '../process-apps.js';
import type { Choosing, Stage, Step } from '../stage.js';
import type { Workload } from './workload.js';

interface Choice {
  /** How often it is chosen, against the others. */
  weight: number;
  /** The last release lacks it. */
  isNew?: true;
  options?(choosing: Choosing, workload: Workload, stage: Stage): object | Promise<object>;
}

/** How agents ask for each kind of job. A kind that is missing here does not compile. Only people delete and undo. */
const CHOICES: Record<Step['action'], Choice> = {
  restart: {
    weight: 2,
    async options({ dice }, { namespace, name }, { isCurrent }) {
      if (!isCurrent || dice.oneIn(2)) return {};
      const { items } = await objects.list('v1', 'Pod', namespace).catch(() => ({ items: [] }));
      return {
        instance: items.find(({ metadata }) => metadata?.labels?.app === name)?.metadata?.name,
      };
    },
  },
  stop: { weight: 1 },
  // Only a stopped app is started.
  start: { weight: 0 },
  env: {
    weight: 3,
    options: ({ dice, intent }, _, { journal }) => ({
      set: [
        ...variablesFor(journal, intent),
        ...(dice.oneIn(2) ? [{ name: 'MODE', value: `asked${intent}` }] : []),
      ],
    }),
  },
  deploy: {
    weight: 3,
    options: ({ dice, intent }) => ({ version: dice.oneIn(5) ? 'crash' : `a${intent}` }),
  },
  rollback: { weight: 1 },
  restore: {
    weight: 6,
    isNew: true,
    async options({ dice, read }) {
      const { items = [] } = await read('list_changes');
      // The spec before it must have proved good.
      const outside = items.filter(
        ({ actor }: Json, index: number) =>
          actor.type === 'external' && items[index + 1]?.good !== false,
      );
      return { before: outside.length > 0 ? dice.pick<Json>(outside).id : 'chg_none' };
    },
  },
  scale: { weight: 2, isNew: true, options: ({ dice }) => ({ replicas: dice.between(1, 3) }) },
  resize: {
    weight: 2,
    isNew: true,
    options: ({ intent }) => ({ memoryLimit: `${300_000 + intent}001` }),
  },
};

export async function chooseStep(
  choosing: Choosing,
  workload: Workload,
  stage: Stage,
): Promise<Step> {
  const { dice, isStopped } = choosing;
  const deck = (Object.keys(CHOICES) as Step['action'][])
    .filter((kind) => stage.isCurrent || !CHOICES[kind].isNew)
    .flatMap((kind) => Array<Step['action']>(CHOICES[kind].weight).fill(kind));
  const action = isStopped && dice.oneIn(2) ? 'start' : dice.pick(deck);
  return { action, ...(await CHOICES[action].options?.(choosing, workload, stage)) };
}
