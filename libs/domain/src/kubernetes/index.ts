export * from './obstacles.js';
export * from './observations.js';
export * from './workload.js';
export * from './overrides.js';
export * from './pauses.js';
export * from './sources.js';
export * from './pod-names.js';
export * from './kinds.js';
