import { Button, SimpleGrid } from '@mantine/core';
import { type ReactNode, useState } from 'react';
import { Link, useSearchParams } from 'react-router';
import { agentName } from '../actors/by-line';
import { useConnections } from '../agents/connections';
import { AppFilter } from '../apps/apps-picker';
import { useMembers } from '../members/members';
import { ChoiceFilter, Filters, SearchFilter, useChoice } from '../ui/filters';
import { Page } from '../ui/page';
import { Panel } from '../ui/panel';
import { TimeFilter } from '../ui/time-filter';
import { ExportMenu, VerifyButton } from './audit-actions';
import { type AuditFilter, AuditList, OUTCOMES } from './audit-list';

const RARER = ['reason', 'callId', 'since', 'until'];
const TEXTS = ['connection', 'member', 'tool', 'target', ...RARER];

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
        <AppFilter name="target" />
        <ChoiceFilter
          name="connection"
          label="Connection"
          any="Any agent"
          options={Object.fromEntries(
            connections.map(({ id, agent, name }) => [id, agentName(agent, name)]),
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
        <SimpleGrid cols={{ base: 1, xs: 2 }} spacing={8}>
          <SearchFilter name="reason" label="Reason, such as frozen" />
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
