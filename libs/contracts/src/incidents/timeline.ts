import { z } from 'zod';
import { Actor } from '../access/actor.js';
import { Id, Time } from '../fields.js';
import { operation } from '../operation.js';
import { ChangeView } from '../timeline/changes.js';

/** Words that are not Belay's own. The label says whose they are. */
export const Quote = z.object({ label: z.string(), text: z.string() });
export type Quote = z.infer<typeof Quote>;

export const IncidentEntry = z
  .object({
    at: Time,
    kind: z.enum(['change', 'alert', 'incident', 'call', 'job', 'plan', 'escalation', 'act']),
    actor: Actor,
    /** One sentence of Belay's own, which names the actor. */
    text: z.string(),
    quotes: z.array(Quote),
    change: ChangeView.pick({ differences: true, more: true }).optional(),
    /** It is a change that came shortly before the trouble. */
    suspect: z.literal(true).optional(),
    /** A page of the console that says more, as a path. */
    link: z.string().optional(),
  })
  .meta({ id: 'IncidentEntry' });
export type IncidentEntry = z.infer<typeof IncidentEntry>;

export const IncidentTimeline = z
  .object({
    items: z.array(IncidentEntry).describe('Oldest first'),
    incomplete: z.boolean().describe('There was too much to show all of it'),
  })
  .meta({ id: 'IncidentTimeline' });
export type IncidentTimeline = z.infer<typeof IncidentTimeline>;

/** The changes of the day before an incident's trouble began, and those made during it. Newest first. */
export const listIncidentChanges = operation({
  name: 'list_incident_changes',
  permission: 'read',
  input: z.strictObject({ id: Id, suspectsOnly: z.boolean() }),
  output: z.object({ suspects: z.array(ChangeView), during: z.array(ChangeView) }),
});

export const IncidentReview = z.object({ markdown: z.string() });
export type IncidentReview = z.infer<typeof IncidentReview>;
