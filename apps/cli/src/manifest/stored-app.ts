import { BuildView, EnvVarsForPeople } from '#contracts';
import { askApi } from '../api.js';
import { inOrder } from './change.js';

/** The names of an app's variables that are marked plain, and those that are locked. */
export async function marksOf(appId: string): Promise<Record<'plain' | 'locked', string[]>> {
  const {
    items,
    fromConfigMaps = [],
    plainAhead = [],
    lockedNames,
  } = await askApi(EnvVarsForPeople, 'GET', `/apps/${appId}/env`);
  const plain = [...items, ...fromConfigMaps].filter((each) => each.plain).map(({ name }) => name);
  return { plain: inOrder([...plain, ...plainAhead]), locked: inOrder(lockedNames) };
}

export async function hasGitCredentials(appId: string): Promise<boolean> {
  return (await askApi(BuildView, 'GET', `/apps/${appId}/build`)).hasCredentials;
}
