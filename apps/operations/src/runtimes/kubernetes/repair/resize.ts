import type { V1ResourceRequirements } from '@kubernetes/client-node';
import { amountOf, type Move, Refusal, storableQuantity } from '#contracts';
import type { Wish } from '../../repairer.js';
import { allContainers } from '../workload/pods.js';
import { partWith } from '../workload/templates.js';
import { templateOf } from '../workload/workload.js';
import type { Situation, Solution } from './situation.js';

const FIELDS = [
  { option: 'cpuRequest', side: 'requests', unit: 'cpu' },
  { option: 'cpuLimit', side: 'limits', unit: 'cpu' },
  { option: 'memoryRequest', side: 'requests', unit: 'memory' },
  { option: 'memoryLimit', side: 'limits', unit: 'memory' },
] as const;

const invalid = (message: string): Refusal => new Refusal('invalid-arguments', message);

export function resize(
  { reference, tree, container: own }: Situation,
  wish: Extract<Wish, { action: 'resize' }>,
): Solution | Refusal {
  const { spec } = templateOf(tree.workload);
  const { container: name = own } = wish;
  const container = allContainers(spec).find((each) => each.name === name);
  if (!container) {
    return invalid(
      `container: the workload has ${allContainers(spec)
        .map((each) => each.name)
        .join(', ')}.`,
    );
  }
  if (FIELDS.every(({ option }) => wish[option] === undefined)) {
    return invalid(`Give at least one of ${FIELDS.map(({ option }) => option).join(', ')}.`);
  }

  const list = spec?.containers.includes(container) ? 'containers' : 'initContainers';
  const { resources: before = {} } = container;
  const after = structuredClone(before);
  const moves: Move[] = [];
  for (const { option, side, unit } of FIELDS) {
    const [asked, old] = [wish[option], before[side]?.[unit]];
    const quantity = asked && storableQuantity(asked, unit);
    if (quantity === undefined || (old !== undefined && amountOf(old) === amountOf(quantity)))
      continue;
    after[side] = { ...after[side], [unit]: quantity };
    const from = old ?? before.limits?.[unit];
    const pathOf = (each: typeof side): string => `${list}/${name}/resources/${each}/${unit}`;
    moves.push({
      path: pathOf(side),
      follows: from === old ? undefined : pathOf('limits'),
      unit,
      from: from === undefined ? undefined : amountOf(from),
      to: amountOf(quantity),
    });
  }
  if (moves.length === 0)
    return new Refusal('wrong-state', 'The container has those resources already.');

  const part = (resources: V1ResourceRequirements): object =>
    partWith(tree.workload, { [list]: [{ name, resources }] });
  return (
    requestAboveLimit(after) ?? {
      edits: [{ object: reference, from: part(before), to: part(after) }],
      moves,
    }
  );
}

export function requestAboveLimit({
  requests = {},
  limits = {},
}: V1ResourceRequirements): Refusal | undefined {
  const unit = ['cpu', 'memory'].find(
    (each) => amountOf(requests[each] ?? '') > amountOf(limits[each] ?? ''),
  );
  return unit === undefined
    ? undefined
    : invalid(
        `The ${unit} request, ${requests[unit]}, would be above its limit, ${limits[unit]}. Give both.`,
      );
}
