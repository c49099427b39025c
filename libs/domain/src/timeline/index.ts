export * from './differences.js';
export type { Leaf } from './leaves.js';
export * from './proof.js';
export * from './snapshot.js';
export * from './steps.js';
