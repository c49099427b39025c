import { answer, api, byId } from '../api/client';
import type { EnvVars } from '../api/types';

export type Variable = EnvVars['items'][number];

export type Marks = Partial<Pick<Variable, 'plain' | 'locked'>>;

export const markVariable = (id: string, name: string, body: Marks): Promise<EnvVars> =>
  answer(api.PATCH('/apps/{id}/env/{name}', { params: { path: { id, name } }, body }));

/** Asked afresh, since somebody may have set a name while the dialog was open. */
export async function namesSetIn(appId: string): Promise<string[]> {
  const { items, fromConfigMaps = [] } = await answer(api.GET('/apps/{id}/env', byId(appId)));
  return [...items, ...fromConfigMaps].map(({ name }) => name);
}
