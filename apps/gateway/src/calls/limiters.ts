import { Inject, Injectable } from '@nestjs/common';
import type { Redis } from 'ioredis';
import {
  type RateLimiterAbstract,
  RateLimiterMemory,
  RateLimiterRedis,
  RateLimiterRes,
} from 'rate-limiter-flexible';
import { REDIS } from '#service';

/** Counts something in fixed windows. */
export class Limiter {
  constructor(private readonly counter: RateLimiterAbstract) {}

  /** Counts one more. Returns the seconds to wait if that is one too many, and else zero. */
  async count(key: string): Promise<number> {
    try {
      await this.counter.consume(key);
      return 0;
    } catch (over) {
      if (over instanceof RateLimiterRes) return Math.max(1, Math.ceil(over.msBeforeNext / 1000));
      throw over;
    }
  }

  async forget(key: string): Promise<void> {
    await this.counter.delete(key);
  }
}

/** Makes limiters that replicas share through Redis, and that count in memory without it. */
@Injectable()
export class Limiters {
  constructor(@Inject(REDIS) readonly redis: Redis | undefined) {}

  create(name: string, points: number, seconds: number): Limiter {
    const options = { keyPrefix: `belay:${name}`, points, duration: seconds };
    const memory = new RateLimiterMemory(options);
    if (!this.redis) return new Limiter(memory);
    return new Limiter(
      new RateLimiterRedis({ ...options, storeClient: this.redis, insuranceLimiter: memory }),
    );
  }
}
