import { Badge, Button, Text } from '@mantine/core';
import type { ReactNode } from 'react';
import { answer, api } from '../api/client';
import { useAction } from '../forms/use-action';
import { MayChange } from '../session/may-change';
import { Row } from '../ui/rows';
import { MarkButton } from './mark-button';
import { VariableMenu } from './variable-menu';
import type { Variable } from './variables';

interface Props {
  appId: string;
  variable: Variable;
  lockedNames: string[];
  envVersion: number;
}

export function VariableRow({ appId, variable, lockedNames, envVersion }: Props): ReactNode {
  const { name, plain, locked, database, from, source } = variable;
  const reveal = useAction(async () => {
    const { value } = await answer(
      api.POST('/apps/{id}/env/{name}/reveal', { params: { path: { id: appId, name } } }),
    );
    return { value, envVersion };
  });
  // A value from before the last change may no longer be true.
  const value = reveal.data?.envVersion === envVersion ? reveal.data.value : undefined;
  return (
    <Row
      title={
        <>
          <Text span ff="monospace" fz={13} fw={500}>
            {name}
          </Text>
          {source !== 'app' && <Badge>From {database ?? from}</Badge>}
          {plain && <Badge>Plain</Badge>}
          {locked && <Badge>Locked</Badge>}
        </>
      }
      detail={
        <Text inherit ff="monospace" style={{ whiteSpace: 'pre-wrap' }}>
          {value === '' ? <i>empty</i> : (value ?? '••••••')}
        </Text>
      }
      actions={
        <MayChange>
          {source !== 'cluster' && (
            <>
              <Button
                variant="default"
                size="xs"
                loading={reveal.isPending}
                onClick={() => (value === undefined ? reveal.mutate() : reveal.reset())}
              >
                {value === undefined ? 'Reveal' : 'Hide'}
              </Button>
              <VariableMenu appId={appId} variable={variable} lockedNames={lockedNames} />
            </>
          )}
          {/* What the cluster supplies is not Belay's to show or change, only to mask. */}
          {from?.startsWith('ConfigMap ') && (
            <MarkButton appId={appId} name={name} isPlain={plain} />
          )}
        </MayChange>
      }
    />
  );
}
