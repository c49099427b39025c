/**
 * Runs one turn at a time for each key. All who ask during a turn share the next one, which begins after they have asked. So
 * callers that give up and ask again build no backlog.
 */
export class SharedTurns<Result> {
  private readonly latest = new Map<string, { turn: Promise<Result>; hasBegun: boolean }>();

  /** @param work must not throw */
  take(key: string, work: () => Promise<Result>): Promise<Result> {
    const before = this.latest.get(key);
    if (before && !before.hasBegun) return before.turn;
    const own = {
      hasBegun: false,
      turn: Promise.resolve(before?.turn)
        .then((): Promise<Result> => {
          own.hasBegun = true;
          return work();
        })
        .finally((): void => {
          if (this.latest.get(key) === own) this.latest.delete(key);
        }),
    };
    this.latest.set(key, own);
    return own.turn;
  }
}
