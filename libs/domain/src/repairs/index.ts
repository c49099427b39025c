export { boundsOf, boundsRefusal, inUnit, statedBoundsRefusal } from './bounds.js';
export * from './contested.js';
export * from './restore-point.js';
