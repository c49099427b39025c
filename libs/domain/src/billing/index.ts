export { decideBilling, termsOf } from './billing.js';
export { quoteBilling } from './quote.js';
export * from './renewal.js';
export * from './wallet.js';
export { formatMoney } from './words.js';
