import { Code, NativeSelect, SimpleGrid, TextInput } from '@mantine/core';
import { ServerOff } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { Form } from '../forms/form';
import { Empty } from '../ui/empty';
import { Loaded } from '../ui/loaded';
import { Panel } from '../ui/panel';
import { useClusters } from './clusters';
import { type Namespace, PickWorkloads } from './pick-workloads';

export function AddWorkloads(): ReactNode {
  const clusters = useClusters();
  const [where, setWhere] = useState<Namespace>();
  return (
    <>
      <Panel
        title="Adopt workloads"
        description="Each is taken as it stands, with no restart."
        padded
      >
        <Loaded query={clusters}>
          {({ items }) =>
            items.length === 0 ? (
              <Empty icon={ServerOff} title="No cluster is configured">
                Run Belay in a cluster, or start it with <Code>KUBECONFIG</Code> set. Each context
                of that file is then offered here.
              </Empty>
            ) : (
              <Form
                submit="Find workloads"
                send={(fields) =>
                  Promise.resolve({
                    cluster: fields.text('cluster'),
                    namespace: fields.text('namespace').trim(),
                  })
                }
                onDone={setWhere}
              >
                <SimpleGrid cols={{ base: 1, xs: 2 }}>
                  <NativeSelect
                    name="cluster"
                    label="Cluster"
                    data={items.map(({ name }) => name)}
                    defaultValue={items.find((cluster) => cluster.default)?.name}
                  />
                  <TextInput
                    name="namespace"
                    label="Namespace"
                    maxLength={63}
                    autoCapitalize="off"
                    required
                  />
                </SimpleGrid>
              </Form>
            )
          }
        </Loaded>
      </Panel>
      {where && <PickWorkloads key={`${where.cluster}/${where.namespace}`} where={where} />}
    </>
  );
}
