import { Radio, Stack } from '@mantine/core';
import type { ReactNode } from 'react';
import type { Member } from '../api/types';
import type { Fields } from '../forms/fields';
import { useSession } from '../session/session';

type Role = Member['role'];

export const MEMBER_ROLES: Record<Role, { label: string; description: string }> = {
  owner: { label: 'Owner', description: 'Everything.' },
  admin: { label: 'Admin', description: 'Everything but billing, the wallet and managing owners.' },
  restricted: {
    label: 'Restricted',
    description: 'Reads only, and no secret values. So do their keys and connections.',
  },
};

export function RoleField({ current }: { current: Role }): ReactNode {
  const isOwner = useSession().organization.role === 'owner';
  return (
    <Radio.Group name="role" label="Role" defaultValue={current}>
      <Stack gap="xs" mt={8}>
        {Object.entries(MEMBER_ROLES).map(([role, words]) => (
          <Radio key={role} value={role} {...words} disabled={role === 'owner' && !isOwner} />
        ))}
      </Stack>
    </Radio.Group>
  );
}

export const readRole = (fields: Fields): Role => fields.text('role') as Role;
