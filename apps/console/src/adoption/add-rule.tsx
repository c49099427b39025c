import { Text, TextInput } from '@mantine/core';
import type { ReactNode } from 'react';
import { useNavigate } from 'react-router';
import { PlaceFields, readPlace } from '../add-app/place-fields';
import { answer, api, byId } from '../api/client';
import type { Workload } from '../api/types';
import { DialogButton } from '../forms/form-dialog';
import { warn } from '../forms/use-action';
import { count } from '../ui/count';

export function AddRule({
  cluster,
  namespace,
}: Pick<Workload, 'cluster' | 'namespace'>): ReactNode {
  const navigate = useNavigate();
  return (
    <DialogButton
      label="Adopt all, now and later"
      title={`Adopt the workloads of ${namespace}`}
      submit="Add rule"
      send={(fields) => {
        const { environmentId, createEnvironment } = readPlace(fields);
        return answer(
          api.POST('/environments/{id}/adoption-rules', {
            ...byId(environmentId),
            body: { cluster, namespace, selector: fields.optional('selector'), createEnvironment },
          }),
        );
      }}
      onDone={({ environmentId, status }) => {
        if (status?.leftOut.length)
          warn(
            `Left out ${count(status.leftOut.length, 'workload')}. Settings, under Projects, says why.`,
          );
        void navigate(`/apps?environment=${environmentId}`);
      }}
    >
      <Text>
        Each workload that matches becomes an app, and agents that are granted the environment get
        it too.
      </Text>
      <TextInput
        name="selector"
        label="Label selector"
        description="Leave it empty for all."
        placeholder="tier=web"
        autoCapitalize="off"
        maxLength={1024}
      />
      <PlaceFields />
    </DialogButton>
  );
}
