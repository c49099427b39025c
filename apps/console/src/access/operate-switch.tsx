import { Switch, Text } from '@mantine/core';
import { type ReactNode, useId } from 'react';
import type { AgentRole } from '../api/types';
import { OPERATING } from './role-picker';

interface Props {
  role: AgentRole;
  onChange: (role: AgentRole) => void;
  /** Whether the client asked for the `operate` scope. */
  requested: boolean;
}

/** For a connection that signs in by OAuth. An agent's refusal names this switch. */
export function OperateSwitch({ role, onChange, requested }: Props): ReactNode {
  const id = useId();
  const operates = OPERATING.includes(role);
  return (
    <div>
      <Switch
        label="Operate"
        aria-describedby={id}
        disabled={!requested}
        checked={operates}
        onChange={() => onChange(operates ? 'reader' : 'operator')}
      />
      <Text id={id} size="xs" c="dimmed" mt={6}>
        {requested
          ? 'Lets the agent change its apps. While it is off, the agent is a reader.'
          : 'This client asked only to read. To change apps, it must connect again and ask for that.'}
      </Text>
    </div>
  );
}
