export * from './checks.js';
export * from './commands.js';
export * from './events.js';
export * from './timeline.js';
export * from './views.js';
