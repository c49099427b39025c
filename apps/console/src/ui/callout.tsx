import { Group, Stack, Text } from '@mantine/core';
import { CircleCheck, Info, TriangleAlert } from 'lucide-react';
import type { ReactNode } from 'react';
import { Prose } from '../names/prose';
import type { Tone } from './status';
import classes from './ui.module.css';

const ICONS = {
  good: CircleCheck,
  warn: TriangleAlert,
  bad: TriangleAlert,
  busy: Info,
  idle: Info,
};

interface Props {
  tone: Tone;
  title?: string;
  actions?: ReactNode;
  children?: ReactNode;
}

export function Callout({ tone, title, actions, children }: Props): ReactNode {
  const Icon = ICONS[tone];
  return (
    <div className={classes.callout} data-tone={tone} role={tone === 'bad' ? 'alert' : 'status'}>
      <Icon size={16} />
      <Stack gap={4} flex={1} miw={0}>
        {title && (
          <Text fw={600}>
            <Prose>{title}</Prose>
          </Text>
        )}
        {children && (
          <div>
            <Prose>{children}</Prose>
          </div>
        )}
        {actions && (
          <Group gap="xs" mt={6}>
            {actions}
          </Group>
        )}
      </Stack>
    </div>
  );
}
