export * from './events.js';
export * from './workloads.js';
export * from './overrides.js';
export * from './adoption-rules.js';
