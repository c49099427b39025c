export * from './integrations-vault.module.js';
export * from './outbound.js';
export * from './service.js';
export * from './vault.js';
