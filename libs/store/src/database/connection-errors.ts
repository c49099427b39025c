import { READ_ONLY_TRANSACTION } from './failover.js';

const SOCKET_CODES = [
  'ECONNREFUSED',
  'ECONNRESET',
  'EPIPE',
  'ETIMEDOUT',
  'EHOSTUNREACH',
  'ENOTFOUND',
  'EAI_AGAIN',
];
/** Of a server that is shutting down, has crashed, is starting, or is a standby. */
const SQL_STATES = ['57P01', '57P02', '57P03', READ_ONLY_TRANSACTION];
const CODES = new Set([...SOCKET_CODES, ...SQL_STATES]);

/** node-postgres gives these no code. The last two are this library's. */
const MESSAGES = [
  'Connection terminated',
  'Query read timeout',
  'timeout exceeded when trying to connect',
  'Client has encountered a connection error',
  'The connection is lost',
  "The database's primary has changed",
];

/** Whether the database was out of reach, so that the same work may succeed later. */
export const isConnectionError = (error: unknown): boolean =>
  error instanceof Error &&
  (('code' in error && CODES.has(String(error.code))) ||
    MESSAGES.some((start) => error.message.startsWith(start)));
