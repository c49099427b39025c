export { canonicalJson, changeAt, diff, sameData } from './diff.js';
export { changesToApply, outdatedProcess, specInEffect } from './pending.js';
export { envValues, namesIn, specOf, timingOf } from './spec.js';
