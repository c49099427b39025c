import { Checkbox, Stack, TextInput } from '@mantine/core';
import type { ReactNode } from 'react';
import type { Channel } from '../api/types';
import { EMAIL_TEXT } from '../forms/email-text';
import type { Fields } from '../forms/fields';

type EventType = Channel['events'][number];

export const CHANNEL_KINDS: Record<Channel['kind'], string> = {
  email: 'E-mail',
  slack: 'Slack',
  webhook: 'Webhook',
  pagerduty: 'PagerDuty',
};

/** An event that the API knows, and that has no words here, does not compile. */
const EVENT_WORDS: Record<EventType, string> = {
  'connection.frozen': 'An agent is frozen',
  'connection.rate-limited': 'An agent is rate-limited',
  'job.failed': 'A job fails or is reverted',
  'plan.requested': 'A plan waits for a person',
  'incident.opened': 'An incident opens',
  'incident.escalated': 'An agent escalates to a person',
  'incident.resolved': 'An incident closes',
  'override.lost': 'An upgrade or a sync undoes a change',
  'sync.paused': 'A sync is paused',
  'app.unpaid': 'An app is unpaid',
  'app.expired': 'An app expires',
};
const EVENTS = Object.keys(EVENT_WORDS) as EventType[];

export function RecipientsField({ of }: { of?: Channel }): ReactNode {
  return (
    <TextInput
      name="to"
      {...EMAIL_TEXT}
      label="Recipients"
      description="Between commas. Empty for the organization's owners."
      defaultValue={of?.to.join(', ')}
    />
  );
}

/** @param ticked without it, all are */
export function EventsField({ ticked }: { ticked?: EventType[] }): ReactNode {
  return (
    <Stack gap="xs" role="group" aria-label="Notify when">
      {EVENTS.map((event) => (
        <Checkbox
          key={event}
          name={event}
          label={EVENT_WORDS[event]}
          defaultChecked={ticked?.includes(event) ?? true}
        />
      ))}
    </Stack>
  );
}

export const readEvents = (fields: Fields): EventType[] =>
  EVENTS.filter((event) => fields.checked(event));
