export * from './decide.js';
export { actionToUndo, driftBeyondRecord, restoreObstacle, undoableDrift } from './drift.js';
export * from './plan-call.js';
export * from './plan.js';
export * from './steps.js';
export * from './warnings.js';
