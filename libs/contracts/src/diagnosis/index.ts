export * from './description.js';
export * from './diagnosis.js';
export * from './findings.js';
