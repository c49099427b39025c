import { Radio, Stack } from '@mantine/core';
import type { ReactNode } from 'react';
import type { AgentRole, Connection } from '../api/types';
import { useModels } from '../models/models';

export const ROLES: Record<AgentRole, { label: string; description: string }> = {
  reader: { label: 'Reader', description: 'Reads status, logs and history. Changes nothing.' },
  operator: { label: 'Operator', description: 'Restarts, stops, starts, and sets env vars.' },
  deployer: { label: 'Deployer', description: 'Restarts, stops, starts, and deploys.' },
  maintainer: { label: 'Maintainer', description: 'All that an operator and a deployer do.' },
  responder: {
    label: 'Responder',
    description: 'A maintainer that also restores, scales and resizes, within bounds.',
  },
  caller: { label: 'Caller', description: 'Calls models. Has no tools, and sees no app.' },
};

/** The roles that change apps. */
export const OPERATING: AgentRole[] = ['operator', 'deployer', 'maintainer', 'responder'];

interface Props {
  value: AgentRole;
  onChange: (role: AgentRole) => void;
  offered?: AgentRole[];
  /** For an OAuth client: the scopes that it asked for, which are the most that it can be given. */
  oauth?: Connection['oauth'];
}

function neverAsked(oauth: Props['oauth']): { roles: AgentRole[]; why?: string } {
  if (!oauth || oauth.repairRequested) return { roles: [] };
  return oauth.operateRequested
    ? {
        roles: ['responder'],
        why: 'This client did not ask to repair apps when it signed in. To be a responder, it must connect again.',
      }
    : {
        roles: OPERATING,
        why: 'This client did not ask to operate apps when it signed in. For a role that changes apps, it must connect again.',
      };
}

export function RolePicker({ value, onChange, offered, oauth }: Props): ReactNode {
  const hasModels = Boolean(useModels().data?.length);
  const roles = offered ?? ['reader', ...OPERATING, ...(hasModels ? (['caller'] as const) : [])];
  const barred = neverAsked(oauth);
  return (
    <Radio.Group label="Role" description={barred.why} value={value}>
      <Stack gap="xs" mt={8}>
        {[...new Set([...roles, value])].map((role) => (
          <Radio
            key={role}
            value={role}
            {...ROLES[role]}
            onChange={() => onChange(role)}
            disabled={barred.roles.includes(role)}
          />
        ))}
      </Stack>
    </Radio.Group>
  );
}
