import { Checkbox, Text } from '@mantine/core';
import { useQuery } from '@tanstack/react-query';
import type { ReactNode } from 'react';
import { api } from '../api/client';
import { SLOW_MS } from '../api/query-client';
import type { Channel, Member } from '../api/types';
import { allChannels } from '../channels/channels';
import { DialogButton } from '../forms/form-dialog';

const namesOf = (channels: Channel[]): string =>
  new Intl.ListFormat('en').format(channels.map(({ name }) => `“${name}”`));

export function RemoveMember({ member }: { member: Member }): ReactNode {
  const { id, name, email, roleFromGroups } = member;
  const channels = useQuery({
    queryKey: ['all-channels'],
    queryFn: allChannels,
    refetchInterval: SLOW_MS,
  });
  const naming = channels.data?.filter(({ to }) => to.includes(email)) ?? [];
  const alone = naming.filter(({ to }) => to.every((address) => address === email));
  return (
    <DialogButton
      label="Remove"
      title={`Remove ${name}`}
      submit="Remove"
      danger
      incomplete={channels.isPending}
      send={(fields) =>
        api.DELETE('/members/{id}', {
          params: { path: { id }, query: { fromChannels: String(fields.checked('fromChannels')) } },
        })
      }
    >
      <Text>
        Their personal keys, and the connections that they made, are revoked for good.
        {roleFromGroups && ' Their groups do not bring them back: only an invitation does.'}
      </Text>
      {naming.length > 0 && (
        <Checkbox
          name="fromChannels"
          label={`Take ${email} out of ${namesOf(naming)}`}
          description={
            <>
              Otherwise they go on getting mail.
              {alone.length > 0 &&
                ` With no other recipient, the mail of ${namesOf(alone)} will go to the owners.`}
            </>
          }
          defaultChecked
        />
      )}
    </DialogButton>
  );
}
