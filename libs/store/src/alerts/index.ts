export * from './alert-source-row.js';
export * from './alert-sources.js';
export * from './alerts.js';
