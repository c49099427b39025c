export * from './obstacles.js';
export * from './observations.js';
export * from './workload.js';
