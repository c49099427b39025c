import { Button, SimpleGrid, TextInput } from '@mantine/core';
import { type ReactNode, useState } from 'react';
import { Link, useSearchParams } from 'react-router';
import { useConnections } from '../agents/connections';
import { useMembers } from '../members/members';
import { ChoiceFilter, Filters, SearchFilter, useChoice, useFilter } from '../ui/filters';
import { Page } from '../ui/page';
import { Panel } from '../ui/panel';
import { ExportMenu, VerifyButton } from './audit-actions';
import { type AuditFilter, AuditList, OUTCOMES } from './audit-list';

const RARER = ['reason', 'target', 'callId', 'since', 'until'];
const TEXTS = ['connection', 'member', 'tool', ...RARER];

export function AuditPage(): ReactNode {
  const [params] = useSearchParams();
  const filter: AuditFilter = {
    ...Object.fromEntries([...params].filter(([name, value]) => value && TEXTS.includes(name))),
    outcome: useChoice('outcome', OUTCOMES),
  };
  const filtered = Object.values(filter).some(Boolean);
  const [askedForMore, setAskedForMore] = useState(false);
  const showsMore = askedForMore || RARER.some((name) => params.has(name));
  const { data: connections = [] } = useConnections();
  const { data: members = [] } = useMembers();

  return (
    <Page
      title="Audit"
      description="Every call that an agent made, all that people changed, and the alerts that came in."
      actions={
        <>
          <VerifyButton />
          <ExportMenu filter={filter} />
        </>
      }
    >
      <Filters>
        <SearchFilter name="tool" label="Tool, such as restart_app" />
        <ChoiceFilter
          name="connection"
          label="Connection"
          any="Any agent"
          options={Object.fromEntries(
            connections.map(({ id, agent, name }) => [id, `${agent} (${name})`]),
          )}
        />
        <ChoiceFilter
          name="member"
          label="Member"
          any="Any member"
          options={Object.fromEntries(members.map(({ id, name }) => [id, name]))}
        />
        <ChoiceFilter name="outcome" label="Outcome" any="Any outcome" options={OUTCOMES} />
        {!showsMore && (
          <Button variant="default" flex="0 1 auto" onClick={() => setAskedForMore(true)}>
            More filters
          </Button>
        )}
        {filtered && (
          <Button component={Link} to="/audit" variant="default" flex="0 1 auto">
            Clear
          </Button>
        )}
      </Filters>
      {showsMore && (
        <SimpleGrid cols={{ base: 1, md: 3 }} spacing={8}>
          <SearchFilter name="reason" label="Reason, such as frozen" />
          <SearchFilter name="target" label="Target id" />
          <SearchFilter name="callId" label="Audit id" />
          <TimeFilter name="since" label="From" />
          <TimeFilter name="until" label="Until" />
        </SimpleGrid>
      )}
      <Panel>
        <AuditList filter={filter} empty={filtered ? 'No row matches' : 'No rows yet'} />
      </Panel>
    </Page>
  );
}

/** Typed in local time, and kept in the address as UTC, so that it means the same to everyone. */
function TimeFilter({ name, label }: { name: string; label: string }): ReactNode {
  const [value = '', setValue] = useFilter(name);
  const time = new Date(value);
  const local = new Date(time.getTime() - time.getTimezoneOffset() * 60_000);
  return (
    <TextInput
      type="datetime-local"
      label={label}
      max="9999-12-31T23:59"
      value={Number.isNaN(local.getTime()) ? '' : local.toISOString().slice(0, 16)}
      onChange={({ currentTarget }) =>
        setValue(currentTarget.value && new Date(currentTarget.value).toISOString())
      }
    />
  );
}
