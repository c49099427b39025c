export * from './client.js';
export * from './server.js';
export { type Auditing, type Envelope, PATTERN, type Reply, tune } from './wire.js';
