export * from './bootstrap.js';
export * from './first-owner.js';
export * from './integrations-vault.module.js';
export * from './lifetime.js';
export * from './outbound.js';
export * from './platform.js';
export * from './service.js';
export * from './vault.js';
