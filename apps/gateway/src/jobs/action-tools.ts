import {
  Action,
  ACTION_OPERATIONS,
  actionInput,
  ACTIONS,
  agentOptionsOf,
  JOB_WORDS,
} from '#contracts';
import { accepted } from '../tools/answers.js';
import { anApp } from '../tools/targets.js';
import { tool } from '../tools/tool.js';

export const actionTools = Action.options.map((action) => {
  const operation = ACTION_OPERATIONS[action];
  return tool({
    ...ACTIONS[action].tool,
    name: operation.name,
    permission: operation.permission,
    input: actionInput(agentOptionsOf(action)),
    target: anApp,
    run: async (args, { app }, { call }) =>
      accepted(
        await call.send(operation, { ...args, app: app.id }),
        `The ${JOB_WORDS[action].noun} is accepted.`,
      ),
  });
});
