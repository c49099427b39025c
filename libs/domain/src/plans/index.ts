export * from './decide.js';
export { actionToUndo, decideUndoDrift, undoableDrift } from './drift.js';
export * from './plan.js';
export * from './steps.js';
