import { Button, Code, Group, Text } from '@mantine/core';
import type { ReactNode } from 'react';
import { answer, api } from '../api/client';
import { useAction } from '../forms/use-action';
import { MayChange } from '../session/may-change';
import type { Step } from './words';

interface Props {
  step: Step;
  /** The steps before it, while the plan can be applied. Otherwise the old values are not known. */
  earlier?: Step[];
}

/** Quoted, with what does not show spelled out: a person must see all that they approve. */
const spelled = (value: string): string =>
  JSON.stringify(value).replaceAll(
    /(?! )[\p{C}\p{Z}\p{Default_Ignorable_Code_Point}]/gu,
    (hidden) => `\\u{${hidden.codePointAt(0)?.toString(16)}}`,
  );

const valueIn = ({ values }: Step, name: string): string | undefined =>
  values?.find((each) => each.name === name)?.value;

/** What a step does to each variable. */
export function EnvLines({ step, earlier }: Props): ReactNode {
  const { added = [], changed = [], removed = [] } = step.changes.env ?? {};
  const lines = (verb: string, names: string[], hasOld: boolean): ReactNode =>
    names.map((name) => (
      <Group key={name} gap="4px 8px">
        <Text inherit>
          {verb} <Exact name={name} value={valueIn(step, name)} />
        </Text>
        {hasOld && earlier && (
          <MayChange>
            <OldValue appId={step.app.id} name={name} earlier={earlier} />
          </MayChange>
        )}
      </Group>
    ));
  return (
    <>
      {lines('Adds', added, false)}
      {lines('Changes', changed, true)}
      {lines('Removes', removed, true)}
    </>
  );
}

function Exact({ name, value }: { name: string; value?: string }): ReactNode {
  return (
    // Unlike `pre-wrap`, this also keeps the spaces at which a line breaks.
    <Code style={{ whiteSpace: 'break-spaces' }}>
      {value === undefined ? name : `${name}=${spelled(value)}`}
    </Code>
  );
}

/** It is the app's secret, so it is fetched only on request, and the audit log has a row for it. */
function OldValue({
  appId: id,
  name,
  earlier,
}: {
  appId: string;
  name: string;
  earlier: Step[];
}): ReactNode {
  const reveal = useAction(async () => {
    const proposed = earlier
      .filter(({ app }) => app.id === id)
      .map((step) => valueIn(step, name))
      .findLast((value) => value !== undefined);
    if (proposed !== undefined) return proposed;
    const params = { path: { id, name } };
    return (await answer(api.POST('/apps/{id}/env/{name}/reveal', { params }))).value;
  });
  const verb = reveal.isSuccess ? 'Hide' : 'Show';
  return (
    <>
      <Button
        variant="default"
        size="xs"
        aria-label={`${verb} old value of ${name}`}
        loading={reveal.isPending}
        onClick={() => (reveal.isSuccess ? reveal.reset() : reveal.mutate())}
      >
        {verb} old value
      </Button>
      {reveal.isSuccess && (
        <Text inherit w="100%">
          Old value: <Exact name={name} value={reveal.data} />
        </Text>
      )}
    </>
  );
}
