import { answer, api, byId, nullIfMissing } from '../api/client';
import type { App } from '../api/types';

export const findApp = (id: string, headers?: Record<string, string>): Promise<App | null> =>
  answer(api.GET('/apps/{id}', { ...byId(id), headers })).catch(nullIfMissing);
