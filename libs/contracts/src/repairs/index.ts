export * from './bounds.js';
export * from './quantity.js';
export * from './repair.js';
