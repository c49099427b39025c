export { boundsOf, boundsRefusal, inUnit, roomFor, statedBoundsRefusal } from './bounds.js';
export * from './contested.js';
export * from './restore-point.js';
