import { answer, api, byId, nullIfMissing } from '../api/client';
import type { App } from '../api/types';
import { type Edited, edited } from '../forms/editing';

export const findApp = (id: string, headers?: Record<string, string>): Promise<App | null> =>
  answer(api.GET('/apps/{id}', { ...byId(id), headers })).catch(nullIfMissing);

export const editedApp = (app: App, part: (app: App) => unknown): Edited =>
  edited(app, () => findApp(app.id), part);
