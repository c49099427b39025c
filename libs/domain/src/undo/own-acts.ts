import type { Actor } from '#contracts';

export const isBy = ({ actor }: { actor: Actor }, connection: string): boolean =>
  actor.type === 'agent' && actor.connection.id === connection;

/** The agent's own at the end of a list, back to the last that is somebody else's. */
export const lastOwn = <Act extends { actor: Actor }>(acts: Act[], connection: string): Act[] =>
  acts.slice(acts.findLastIndex((act) => !isBy(act, connection)) + 1);
