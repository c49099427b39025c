export { canonicalJson, changeAt, diff, sameData } from './diff.js';
export { changesToApply, specInEffect } from './pending.js';
export { envValues, namesIn, specOf, timingOf } from './spec.js';
