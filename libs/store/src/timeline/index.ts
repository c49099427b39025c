export * from './changes.js';
export * from './timelines.js';
