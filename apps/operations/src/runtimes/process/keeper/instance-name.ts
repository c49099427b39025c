/** A run's name is its apply id and the time of its start in base 36. The console reads that time too. */
export const instanceName = (applyId: string, startedAt: number): string =>
  `${applyId}.${startedAt.toString(36)}`;

export const startOf = (instance: string): number =>
  Number.parseInt(instance.split('.').at(-1) ?? '', 36);
