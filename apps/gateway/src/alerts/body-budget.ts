const MIB = 1024 * 1024;
/** However small its body is, a request that waits takes some room. */
const LEAST_BYTES = MIB / 4;
const PER_SOURCE_BYTES = 32 * MIB;
const ALL_BYTES = 64 * MIB;

/** Bounds the bodies that one gateway holds at once. No source can take all of the room. */
export class BodyBudget {
  private taken = 0;
  private readonly bySource = new Map<string, number>();

  /** @returns what gives the room back, or nothing if there is not enough */
  take(sourceId: string, bodyBytes: number): (() => void) | undefined {
    const bytes = Math.max(bodyBytes, LEAST_BYTES);
    const own = this.bySource.get(sourceId) ?? 0;
    if (own + bytes > PER_SOURCE_BYTES || this.taken + bytes > ALL_BYTES) return undefined;
    this.add(sourceId, bytes);
    return () => this.add(sourceId, -bytes);
  }

  private add(sourceId: string, bytes: number): void {
    this.taken += bytes;
    const own = (this.bySource.get(sourceId) ?? 0) + bytes;
    if (own > 0) this.bySource.set(sourceId, own);
    else this.bySource.delete(sourceId);
  }
}
