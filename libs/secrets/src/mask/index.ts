export { HIDDEN } from './cover.js';
export { excerpt, excerptOfEnd, type LogExcerpt, type LogQuery, MOST_BYTES } from './excerpt.js';
export { hidingNames } from './hide-names.js';
export { Mask, type Masker, type Secret, type TextOptions } from './mask.js';
export { looksSecret, secretsInSettings } from './named-secrets.js';
export type { LogLine, RawLog } from './passage.js';
