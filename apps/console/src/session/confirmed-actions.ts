import { api, byId } from '../api/client';
import { ORGANIZATION_HEADER } from '../api/organization';

/** What a session alone is not enough for. It is plain data, so that it can outlast the page. */
export type ConfirmedAction = { kind: 'lift-freeze'; id: string } | { kind: 'resume-agents' };

/** It names its organization, since another tab may pick another meanwhile. */
export type Intent = ConfirmedAction & { organizationId: string };

/** Answers what to tell the member. */
export async function perform(intent: Intent, password?: string): Promise<string> {
  const request = { headers: { [ORGANIZATION_HEADER]: intent.organizationId }, body: { password } };
  switch (intent.kind) {
    case 'lift-freeze':
      await api.POST('/connections/{id}/lift-freeze', { ...byId(intent.id), ...request });
      return 'The freeze is lifted.';
    case 'resume-agents':
      await api.POST('/agents/resume', request);
      return 'Agents can make changes again.';
  }
}

// Kept by the tab and never in an address, so that no link can have a member do something.
const STORED = 'belay-intent';

export function keepIntent(intent: Intent): void {
  sessionStorage.setItem(STORED, JSON.stringify(intent));
}

export function takeIntent(): Intent | null {
  const stored = sessionStorage.getItem(STORED);
  sessionStorage.removeItem(STORED);
  return stored === null ? null : (JSON.parse(stored) as Intent);
}
