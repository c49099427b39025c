import { List, Stack, Text } from '@mantine/core';
import type { ReactNode } from 'react';
import type { DryRun } from '../api/types';
import { Diff } from '../timeline/diff';
import { Callout } from '../ui/callout';

/** What a repair would change, what it leaves alone, and what to think of first. */
export function RepairNotice({ of }: { of: Partial<DryRun> }): ReactNode {
  const { differences = [], more, leftOut, dangers, replacesPods, warning } = of;
  return (
    <Stack gap="xs">
      {/* Before the differences, which may be longer than the screen. */}
      {dangers && (
        <Callout tone="warn" title="Take care">
          <Items of={dangers} />
        </Callout>
      )}
      {warning && <Callout tone="idle">{warning}</Callout>}
      <Diff change={{ differences, more }} />
      {replacesPods !== undefined && (
        <Text inherit>{replacesPods ? 'Instances are replaced.' : 'No instance is replaced.'}</Text>
      )}
      {leftOut && (
        <Callout tone="idle" title="Left as it is">
          <Items
            of={leftOut.map(({ object, path, why }) => `${`${object} ${path}`.trim()}: ${why}`)}
          />
        </Callout>
      )}
    </Stack>
  );
}

function Items({ of: texts }: { of: string[] }): ReactNode {
  return (
    <List fz="inherit">
      {texts.map((text) => (
        <List.Item key={text}>{text}</List.Item>
      ))}
    </List>
  );
}
