import { Badge, Group, Stack, Text } from '@mantine/core';
import { useQuery } from '@tanstack/react-query';
import type { ReactNode } from 'react';
import { answer, api, byId } from '../api/client';
import { LIVE_MS, SLOW_MS } from '../api/query-client';
import type { Incident, IncidentEntry } from '../api/types';
import { Prose } from '../names/prose';
import { Diff } from '../timeline/diff';
import { Callout } from '../ui/callout';
import { Loaded } from '../ui/loaded';
import { Panel } from '../ui/panel';
import { Quote } from '../ui/quote';
import type { Tone } from '../ui/status';
import { TextLink } from '../ui/text-link';
import { fullTime } from '../ui/time';
import { CopyMarkdown } from './copy-markdown';
import classes from './incident-timeline.module.css';

const KINDS: Record<IncidentEntry['kind'], { tone: Tone; link: string }> = {
  change: { tone: 'idle', link: "See the app's timeline" },
  alert: { tone: 'idle', link: 'See that incident' },
  incident: { tone: 'idle', link: 'See that incident' },
  call: { tone: 'idle', link: 'See more' },
  job: { tone: 'busy', link: 'See the job' },
  plan: { tone: 'busy', link: 'See the plan' },
  escalation: { tone: 'bad', link: 'See that incident' },
  act: { tone: 'good', link: 'See that incident' },
};

export function IncidentTimeline({ incident: { id, status } }: { incident: Incident }): ReactNode {
  const query = useQuery({
    // With the status in it, the closing entry shows at once, though the rounds then slow down.
    queryKey: ['incident-timeline', id, status],
    queryFn: () => answer(api.GET('/incidents/{id}/timeline', byId(id))),
    placeholderData: (last) => last,
    refetchInterval: status === 'open' ? LIVE_MS : SLOW_MS,
  });
  return (
    <Panel title="Timeline" actions={<CopyMarkdown id={id} />} padded>
      <Loaded query={query}>
        {({ items, incomplete }) => (
          <Stack>
            {incomplete && (
              <Callout tone="idle">
                There was too much to show all of it.{' '}
                <TextLink to="/audit">See the audit log</TextLink>
              </Callout>
            )}
            <ol className={classes.entries}>
              {items.map((entry, index) => (
                <Entry key={index} entry={entry} />
              ))}
            </ol>
          </Stack>
        )}
      </Loaded>
    </Panel>
  );
}

function Entry({ entry }: { entry: IncidentEntry }): ReactNode {
  const { at, kind, text, quotes, change, suspect, link } = entry;
  // A tab that is open over an upgrade may meet a kind that it lacks.
  const look = KINDS[kind] ?? KINDS.call;
  return (
    <li data-tone={suspect ? 'warn' : look.tone}>
      <Group gap="2px 10px" fz={13}>
        <Text component="time" inherit c="dimmed" dateTime={at}>
          {fullTime(at)}
        </Text>
        {link && <TextLink to={link}>{look.link}</TextLink>}
        {suspect && <Badge>Suspect</Badge>}
      </Group>
      <Stack gap={6}>
        <Text>
          <Prose>{text}</Prose>
          {suspect && ' This came shortly before the trouble.'}
        </Text>
        {change && <Diff change={change} />}
        {quotes.map((quote, index) => (
          // An escalation quotes Belay's findings, which hold ids.
          <Quote
            key={index}
            label={quote.label}
            text={kind === 'escalation' ? <Prose>{quote.text}</Prose> : quote.text}
          />
        ))}
      </Stack>
    </li>
  );
}
