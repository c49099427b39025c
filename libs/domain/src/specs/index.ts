export { changeAt, diff } from './diff.js';
export { changesToApply } from './pending.js';
export { envValues, namesIn, specOf } from './spec.js';
