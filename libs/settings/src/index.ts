export * from './environment.js';
export * from './settings.js';
export * from './single-sign-on.js';
export * from './startup-error.js';
export * from './text-file.js';
export * from './version.js';
