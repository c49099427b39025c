export * from './check-runs.js';
export * from './checks.js';
export * from './due-incidents.js';
export * from './incident-records.js';
export * from './incident-streams.js';
export * from './incidents.js';
export * from './open-incidents.js';
