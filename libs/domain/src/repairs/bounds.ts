import { amountOf, type Bounds, type Move, Refusal } from '#contracts';
import type { App } from '../apps/app.js';

type Unit = Move['unit'];

interface Room {
  min: number;
  max: number;
}

const OF_AUTOSCALER = ['minReplicas', 'maxReplicas'];

/** For each unit, its smallest step and how that is written. */
const STEPS: Record<Unit, [size: number, suffix: string]> = {
  replicas: [1, ''],
  cpu: [0.001, 'm'],
  memory: [2 ** 20, 'Mi'],
};

export const boundsOf = ({ runtime }: App): Bounds =>
  (runtime.kind === 'kubernetes' && runtime.bounds) || {};

/** What a person or the manifest last set. An agent's own changes never become that. */
export function baseOf({ agentMoves }: App, { path, from, follows }: Move): number | undefined {
  const known = agentMoves?.[follows ?? path];
  return from !== undefined && known?.values.includes(from) ? known.base : from;
}

/** The room that a person has stated. */
function statedRoom(bounds: Bounds, unit: Unit): Partial<Room> {
  if (unit === 'replicas') return { min: bounds.minReplicas, max: bounds.maxReplicas };
  const max = unit === 'cpu' ? bounds.maxCpu : bounds.maxMemory;
  return { max: max === undefined ? undefined : amountOf(max) };
}

/** Under an autoscaler the count is nobody's choice, so the room is measured from the autoscaler's bounds. */
function roomFor(app: App, move: Move, all: Move[]): Room {
  const ends = all.filter(({ path }) => move.path === 'replicas' && OF_AUTOSCALER.includes(path));
  const bases = (ends.length > 0 ? ends : [move]).map((each) => baseOf(app, each) ?? 0);
  const { min, max } = statedRoom(boundsOf(app), move.unit);
  return {
    min: min ?? Math.min(Math.min(...bases) / 2, max ?? Infinity),
    max: max ?? Math.max(Math.max(...bases) * 2, min ?? 0),
  };
}

/** For an agent's scale or resize. */
export const boundsRefusal = (app: App, moves: Move[]): Refusal | undefined =>
  moves
    .filter(({ path }) => !OF_AUTOSCALER.includes(path))
    .map((move) => beyond(move, roomFor(app, move, moves)))
    .find(Boolean);

/** For an agent's restore. What it puts back was a person's choice, so only stated bounds hold. */
export const statedBoundsRefusal = (app: App, moves: Move[]): Refusal | undefined =>
  moves
    .map((move) => {
      const { min = 0, max = Number.MAX_SAFE_INTEGER } = statedRoom(boundsOf(app), move.unit);
      return beyond(move, { min, max });
    })
    .find(Boolean);

/** Rounded down, as a quantity or a count. */
export function inUnit(amount: number, unit: Unit, round = Math.floor): string | number {
  const [size, suffix] = STEPS[unit];
  const steps = round(Number((amount / size).toFixed(6)));
  return suffix ? `${steps}${suffix}` : steps;
}

function beyond({ path, unit, to }: Move, room: Room): Refusal | undefined {
  if (to >= room.min && to <= room.max) return undefined;
  const [min, max] = [inUnit(room.min, unit, Math.ceil), inUnit(room.max, unit)];
  const within =
    room.max === Number.MAX_SAFE_INTEGER ? `${min} or more` : `between ${min} and ${max}`;
  const message =
    room.max > 0
      ? `That is out of bounds: an agent may set ${path} to ${within}.`
      : `That is out of bounds: nobody has set ${path} or a bound for it, so an agent has no room.`;
  return new Refusal('out-of-bounds', message, { bounds: { path, min, max } });
}
