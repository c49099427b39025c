export * from './hearing.js';
export * from './matching.js';
export * from './text.js';
