export * from './checks.js';
export * from './incident.js';
export * from './readings.js';
export * from './escalation.js';
export * from './words.js';
