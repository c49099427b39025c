export * from './adopted-apps.js';
export * from './overrides.js';
export * from './sync-pauses.js';
export * from './adoption-rule-row.js';
export * from './adoption-rules.js';
