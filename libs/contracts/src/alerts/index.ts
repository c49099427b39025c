export * from './sources.js';
export * from './views.js';
export * from './webhook.js';
