import { Badge, Button, Checkbox, Text } from '@mantine/core';
import { Radar } from 'lucide-react';
import type { ReactNode } from 'react';
import { Link } from 'react-router';
import { answer, api, byId } from '../api/client';
import { usePages } from '../api/pages';
import type { AdoptionRule } from '../api/types';
import { EditButton, edited } from '../forms/editing';
import { DialogButton } from '../forms/form-dialog';
import { environmentsOf, useProjects } from '../projects/projects';
import { MayChange } from '../session/may-change';
import { count } from '../ui/count';
import { Empty } from '../ui/empty';
import { Paged } from '../ui/paged';
import { Panel } from '../ui/panel';
import { Row } from '../ui/rows';
import { Status, type StatusLook } from '../ui/status';

export function RulesPanel(): ReactNode {
  const pages = usePages(['adoption-rules'], (cursor) =>
    api.GET('/adoption-rules', { params: { query: { cursor } } }),
  );
  return (
    <Panel
      title="Adoption rules"
      description="A rule makes an app of each workload that matches, now and later."
      actions={
        <MayChange>
          <Button component={Link} to="/apps/new?from=cluster" variant="default" size="xs">
            New rule
          </Button>
        </MayChange>
      }
    >
      <Paged pages={pages} empty={<Empty icon={Radar} title="No adoption rules" />}>
        {(rules) => rules.map((rule) => <RuleRow key={rule.id} rule={rule} />)}
      </Paged>
    </Panel>
  );
}

function lookOf({ status }: AdoptionRule): StatusLook {
  if (!status || status.waiting > 0) return { tone: 'busy', label: 'Adopting' };
  return {
    tone: status.problems.length > 0 ? 'warn' : 'good',
    label: count(status.adopted, 'app'),
  };
}

function RuleRow({ rule }: { rule: AdoptionRule }): ReactNode {
  const { id, cluster, namespace, selector, except, status } = rule;
  const environment = environmentsOf(useProjects().data ?? []).find(
    (each) => each.id === rule.environmentId,
  );
  const notes = [
    `From the cluster ${cluster}${environment ? `, into ${environment.path}` : ''}.`,
    ...(except.length > 0 ? [`It leaves alone: ${except.join(', ')}.`] : []),
    ...(status?.leftOut ?? []).map(({ workload, why }) => `Left out ${workload}: ${why}`),
    ...(status?.problems ?? []),
  ];
  return (
    <Row
      title={
        <>
          {namespace}
          {selector && <Badge tt="none">{selector}</Badge>}
          <Status {...lookOf(rule)} />
        </>
      }
      detail={notes.map((note) => (
        <div key={note}>{note}</div>
      ))}
      actions={
        <MayChange>
          {except.length > 0 && (
            <EditButton
              edits={edited(
                rule,
                () => answer(api.GET('/adoption-rules/{id}', byId(id))),
                (each) => each.except,
              )}
              label="Exceptions"
              title={`What the rule for ${namespace} leaves alone`}
              submit="Save"
              send={(fields) =>
                api.PATCH('/adoption-rules/{id}', {
                  ...byId(id),
                  body: { except: except.filter((workload) => fields.checked(workload)) },
                })
              }
            >
              <Text>Untick one to have it adopted.</Text>
              {except.map((workload) => (
                <Checkbox key={workload} name={workload} label={workload} defaultChecked />
              ))}
            </EditButton>
          )}
          <DialogButton
            label="Delete"
            title={`Delete the rule for ${namespace}`}
            submit="Delete"
            danger
            send={() => api.DELETE('/adoption-rules/{id}', byId(id))}
          >
            <Text>Its apps stay. Workloads that come later are not adopted.</Text>
          </DialogButton>
        </MayChange>
      }
    />
  );
}
