export { HIDDEN } from './cover.js';
export { excerpt, excerptOfEnd, type LogExcerpt, type LogQuery } from './excerpt.js';
export { type Edges, Mask, type Masker, type Secret } from './mask.js';
export type { LogLine, RawLog } from './passage.js';
