import { Text } from '@mantine/core';
import { useQuery } from '@tanstack/react-query';
import { CirclePause } from 'lucide-react';
import type { ReactNode } from 'react';
import { ByLine } from '../actors/by-line';
import { answer, api } from '../api/client';
import type { AgentsPause } from '../api/types';
import { DialogButton } from '../forms/form-dialog';
import { ConfirmButton } from '../session/confirm-button';
import { useSession } from '../session/session';
import { Callout } from '../ui/callout';
import { fullTime } from '../ui/time';

export const useAgentsPause = (): AgentsPause | null | undefined =>
  useQuery({ queryKey: ['agents-status'], queryFn: () => answer(api.GET('/agents/status')) }).data
    ?.pause;

export function PauseAll(): ReactNode {
  const { singleSignOn } = useSession().user;
  return (
    <DialogButton
      label="Pause all agents"
      button={{ leftSection: <CirclePause size={14} />, flex: 'none' }}
      title="Pause all agents"
      submit="Pause all agents"
      danger
      send={() => api.POST('/agents/pause')}
    >
      <Text>
        Belay refuses every agent&apos;s changes in this organization at once. Agents can still read
        and escalate. To resume, you {singleSignOn ? 'sign in again' : 'need your password'}.
      </Text>
    </DialogButton>
  );
}

export function PausedBanner({ pause: { by, at } }: { pause: AgentsPause }): ReactNode {
  const { mayChange } = useSession();
  return (
    <Callout tone="warn" title="All agents are paused" actions={mayChange && <ResumeAll />}>
      Paused <ByLine actor={{ type: 'member', ...by }} /> on {fullTime(at)}. Agents can read and
      escalate, but change nothing.
    </Callout>
  );
}

function ResumeAll(): ReactNode {
  return (
    <ConfirmButton action={{ kind: 'resume-agents' }} label="Resume" title="Resume all agents">
      <Text>Agents can make changes again. One that is frozen or suspended stays so.</Text>
    </ConfirmButton>
  );
}
