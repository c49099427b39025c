export * from './events.js';
export * from './gathering.js';
export * from './topics.js';
export * from './channels.js';
