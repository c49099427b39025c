import type { LoggerService } from '@nestjs/common';
import { type DestinationStream, type Logger, type LoggerOptions, pino } from 'pino';

type Fields = Record<string, unknown>;

const optionsAt = (level: string): LoggerOptions => ({
  level,
  timestamp: pino.stdTimeFunctions.isoTime,
  formatters: { level: (label) => ({ level: label }) },
});

/** Belay's own log: one JSON object a line. It is given ids and reasons, never a request's body. */
export class Log {
  private constructor(private readonly logger: Logger) {}

  static toStdout(level: string): Log {
    return new Log(pino(optionsAt(level)));
  }

  static to(destination: DestinationStream, level: string): Log {
    return new Log(pino(optionsAt(level), destination));
  }

  with(fields: Fields): Log {
    return new Log(this.logger.child(fields));
  }

  info(message: string, fields: Fields = {}): void {
    this.logger.info(fields, message);
  }

  warn(message: string, fields: Fields = {}): void {
    this.logger.warn(fields, message);
  }

  /** Takes only the error's message and stack: its other fields may hold a query or a request. */
  error(message: string, error: unknown, fields: Fields = {}): void {
    const stack = error instanceof Error ? error.stack : undefined;
    this.logger.error({ ...fields, error: describeError(error), stack }, message);
  }

  forNest(): LoggerService {
    const at =
      (level: 'debug' | 'warn' | 'error') =>
      (message: unknown): void =>
        this.logger[level](describeError(message));
    return { log: at('debug'), warn: at('warn'), error: at('error') };
  }
}

export function describeError(error: unknown): string {
  // Node reports a connection that failed on every address as one error with no message.
  if (error instanceof AggregateError) return error.errors.map(describeError).join('; ');
  return error instanceof Error ? error.message : String(error);
}
