import { Checkbox, Group, NativeSelect, Stack, Text } from '@mantine/core';
import { useQuery } from '@tanstack/react-query';
import { SearchX } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { useNavigate } from 'react-router';
import { AddRule } from '../adoption/add-rule';
import { answer, api, Refused } from '../api/client';
import type { Workload } from '../api/types';
import { AllowManagedField } from '../apps/runtime-fields';
import { NotSeen } from '../diagnosis/not-seen';
import type { Fields } from '../forms/fields';
import { Form } from '../forms/form';
import { warn } from '../forms/use-action';
import { count } from '../ui/count';
import { Empty } from '../ui/empty';
import { Loaded } from '../ui/loaded';
import { Panel } from '../ui/panel';
import { PlaceFields, readPlace } from './place-fields';

export type Namespace = Pick<Workload, 'cluster' | 'namespace'>;

export function PickWorkloads({ where }: { where: Namespace }): ReactNode {
  const query = useQuery({
    queryKey: ['workloads', where],
    queryFn: () => answer(api.GET('/workloads', { params: { query: where } })),
    refetchInterval: false,
  });
  return (
    <Panel
      title={`Workloads in ${where.namespace}`}
      actions={query.isSuccess && <AddRule {...where} />}
      padded
    >
      <Loaded query={query}>
        {({ items, leftOut = [], notSeen }) => (
          <Stack>
            <NotSeen gaps={notSeen} />
            {items.length === 0 ? (
              <Empty icon={SearchX} title="No workload is there" />
            ) : (
              <Picker workloads={items} />
            )}
            {leftOut.map(({ workload, why }) => (
              <Text key={workload} size="sm" c="dimmed">
                {workload}: {why}
              </Text>
            ))}
          </Stack>
        )}
      </Loaded>
    </Panel>
  );
}

function Picker({ workloads }: { workloads: Workload[] }): ReactNode {
  const navigate = useNavigate();
  const [ticked, setTicked] = useState<Workload['workload'][]>([]);
  const free = workloads.filter(({ appId }) => !appId);
  const picked = free.filter(({ workload }) => ticked.includes(workload));
  const all = free.length > 0 && picked.length === free.length;
  return (
    <Form
      submit={`Add ${count(picked.length, 'app')}`}
      incomplete={picked.length === 0}
      send={(fields) => adopt(picked, fields)}
      onDone={(environmentId) => void navigate(`/apps?environment=${environmentId}`)}
    >
      <Checkbox
        label="All"
        checked={all}
        indeterminate={!all && picked.length > 0}
        disabled={free.length === 0}
        onChange={() => setTicked(all ? [] : free.map(({ workload }) => workload))}
      />
      {workloads.map(({ workload, containers, appId, ...facts }) => (
        <Group key={workload} justify="space-between">
          <Checkbox
            label={workload}
            description={appId ? 'Already an app' : factsOf({ workload, ...facts })}
            disabled={appId !== null}
            checked={appId !== null || ticked.includes(workload)}
            onChange={({ currentTarget }) =>
              setTicked(
                currentTarget.checked
                  ? [...ticked, workload]
                  : ticked.filter((each) => each !== workload),
              )
            }
          />
          {!appId && containers.length > 1 && (
            <NativeSelect
              name={`container:${workload}`}
              aria-label={`Container of ${workload}`}
              size="xs"
              data={[{ value: '', label: 'Default container' }, ...containers]}
            />
          )}
        </Group>
      ))}
      <PlaceFields />
      <AllowManagedField />
    </Form>
  );
}

function factsOf({
  workload,
  image,
  replicas,
  releasedBy,
}: Omit<Workload, 'containers' | 'appId'>): string {
  if (releasedBy) return `${releasedBy} serves it from pods of its own`;
  return workload.startsWith('cronjob/') ? image : `${image} · ${count(replicas, 'replica')}`;
}

/** One that is refused does not hold up the rest. Resolves to the environment's id. */
async function adopt(workloads: Workload[], fields: Fields): Promise<string> {
  let environmentId = '';
  const allowManaged = fields.checked('allowManaged');
  const refusals: string[] = [];
  const warnings: string[] = [];
  for (const { name, cluster, namespace, workload } of workloads) {
    const container = fields.optional(`container:${workload}`);
    try {
      const app = await answer(
        api.POST('/apps', {
          body: {
            ...readPlace(fields),
            name,
            runtime: { kind: 'kubernetes', cluster, namespace, workload, container, allowManaged },
          },
        }),
      );
      ({ environmentId } = app);
      if (app.warning) warnings.push(`${workload}: ${app.warning}`);
    } catch (error) {
      if (!(error instanceof Refused)) throw error;
      refusals.push(`${workload}: ${error.message}`);
    }
  }
  const [first, ...others] = warnings;
  warn(
    others.length > 0 ? `${first} So it is with ${count(others.length, 'other workload')}.` : first,
  );
  if (refusals.length === 0) return environmentId;
  throw new Error(
    `Added ${workloads.length - refusals.length} of ${workloads.length}. ${refusals.join(' ')}`,
  );
}
