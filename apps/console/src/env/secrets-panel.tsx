import { Code, Text } from '@mantine/core';
import type { ReactNode } from 'react';
import { DialogButton } from '../forms/form-dialog';
import { MayChange } from '../session/may-change';
import { Panel } from '../ui/panel';
import { Row, Rows } from '../ui/rows';
import { PairFields, questionAbout, readPairs } from './pair-fields';

interface Props {
  title: string;
  description: string;
  names: string[];
  edit: (change: {
    set?: { name: string; value: string }[];
    remove?: string[];
  }) => Promise<unknown>;
}

/** Secrets that an app keeps beside its env vars. They can be set and removed, and never read. */
export function SecretsPanel({ title, description, names, edit }: Props): ReactNode {
  const add = (
    <DialogButton
      label="Set"
      title={title}
      submit="Set"
      wide
      confirm={(fields) => questionAbout(readPairs(fields), names)}
      send={(fields) => edit({ set: readPairs(fields) })}
    >
      <PairFields />
    </DialogButton>
  );
  return (
    <Panel title={title} description={description} actions={<MayChange>{add}</MayChange>}>
      {names.length === 0 ? (
        <Text c="dimmed" p="md">
          None is set.
        </Text>
      ) : (
        <Rows>
          {names.map((name) => (
            <Row
              key={name}
              title={<Code>{name}</Code>}
              actions={
                <MayChange>
                  <DialogButton
                    label="Remove"
                    title={`Remove ${name}`}
                    submit="Remove"
                    danger
                    send={() => edit({ remove: [name] })}
                  >
                    <Text>Its value cannot be got back.</Text>
                  </DialogButton>
                </MayChange>
              }
            />
          ))}
        </Rows>
      )}
    </Panel>
  );
}
