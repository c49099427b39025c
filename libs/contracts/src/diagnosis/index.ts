export * from './causes.js';
export * from './description.js';
export * from './diagnosis.js';
export * from './findings.js';
export * from './listed-app.js';
