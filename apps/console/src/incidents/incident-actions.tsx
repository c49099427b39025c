import { Button, Text } from '@mantine/core';
import type { ReactNode } from 'react';
import { api, byId } from '../api/client';
import type { Incident } from '../api/types';
import { DialogButton } from '../forms/form-dialog';
import { useAction } from '../forms/use-action';

/** What a person can do with an open incident, besides answering. */
export function IncidentActions({ incident }: { incident: Incident }): ReactNode {
  const { id, acknowledged, escalation } = incident;
  const acknowledge = useAction(() => api.POST('/incidents/{id}/acknowledge', byId(id)));
  return (
    <>
      {!acknowledged && (
        <Button size="xs" loading={acknowledge.isPending} onClick={() => acknowledge.mutate()}>
          Acknowledge
        </Button>
      )}
      <DialogButton
        label="Close"
        title="Close this incident"
        submit="Close incident"
        send={() => api.POST('/incidents/{id}/close', byId(id))}
      >
        <Text>
          This does not change the app. A closed incident takes no more answers, and cannot be
          opened again.
          {escalation?.pagedAt && ' If it paged people through PagerDuty, that page is resolved.'}
        </Text>
      </DialogButton>
    </>
  );
}
