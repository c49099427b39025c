import { z } from 'zod';
import { AppRef } from '../apps/commands.js';
import { ById, Done, Id, prose } from '../fields.js';
import { type Operation, operation } from '../operation.js';

export const escalate = operation({
  name: 'escalate',
  permission: 'escalate',
  input: z.strictObject({
    app: AppRef,
    summary: prose(2000).describe('What is wrong, and what you need a person to do'),
    incident: Id.optional().describe("Default: the app's open one"),
  }),
  output: z.object({ id: Id, joined: z.boolean(), paged: z.boolean() }),
});

const byPerson = (name: string): Operation<typeof ById, typeof Done> =>
  operation({ name, permission: 'configure', input: ById, output: Done });

export const acknowledgeIncident = byPerson('acknowledge_incident');
export const closeIncident = byPerson('close_incident');

export const answerIncident = operation({
  name: 'answer_incident',
  permission: 'configure',
  input: ById.extend({ text: prose(2000).describe('Agents that are granted the app can read it') }),
  output: Done,
});

/** Takes the id of an app that is down. */
export const openHealthIncident = operation({
  name: 'open_health_incident',
  permission: 'system',
  input: ById,
  output: Done,
});

/** Closes an incident that is over, with nobody to say so. */
export const endIncident = operation({
  name: 'end_incident',
  permission: 'system',
  input: ById,
  output: Done,
});
