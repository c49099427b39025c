import { Badge, Code, Text } from '@mantine/core';
import type { ReactNode } from 'react';
import type { EnvVars } from '../api/types';
import { MayChange } from '../session/may-change';
import { Panel } from '../ui/panel';
import { Row, Rows } from '../ui/rows';
import { MarkButton } from './mark-button';

interface Props {
  appId: string;
  env: EnvVars;
}

export function PlainSuggestions({ appId, env: { suggestedPlain } }: Props): ReactNode {
  if (suggestedPlain.length === 0) return null;
  return (
    <MayChange>
      <Panel
        title="Everyday settings"
        description="These look harmless by their names. Their values stay hidden in logs and diagnoses until you mark them plain."
      >
        <Rows>
          {suggestedPlain.map((name) => (
            <Row
              key={name}
              title={<Code>{name}</Code>}
              actions={<MarkButton appId={appId} name={name} />}
            />
          ))}
        </Rows>
      </Panel>
    </MayChange>
  );
}

export function FromConfigMaps({ appId, env: { fromConfigMaps } }: Props): ReactNode {
  if (!fromConfigMaps) return null;
  return (
    <Panel
      title="From ConfigMaps"
      description="A variable of the same name above overrides one of these."
    >
      <Rows>
        {fromConfigMaps.map(({ name, from, plain }) => (
          <Row
            key={name}
            title={
              <>
                <Text span ff="monospace" fz={13} fw={500}>
                  {name}
                </Text>
                <Badge>From {from}</Badge>
                {plain && <Badge>Plain</Badge>}
              </>
            }
            actions={
              <MayChange>
                <MarkButton appId={appId} name={name} isPlain={plain} />
              </MayChange>
            }
          />
        ))}
      </Rows>
    </Panel>
  );
}
