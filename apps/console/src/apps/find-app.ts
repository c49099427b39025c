import { useQuery } from '@tanstack/react-query';
import { answer, api, byId, nullIfMissing } from '../api/client';
import type { App } from '../api/types';
import { type Edited, edited } from '../forms/editing';

export const findApp = (id: string, headers?: Record<string, string>): Promise<App | null> =>
  answer(api.GET('/apps/{id}', { ...byId(id), headers })).catch(nullIfMissing);

export const editedApp = (app: App, part: (app: App) => unknown): Edited =>
  edited(app, () => findApp(app.id), part);

/** The live app, where only its id is at hand. It shares the query of the app's own page. */
export const useAppById = (id: string): App | null | undefined =>
  useQuery({ queryKey: ['app', id], queryFn: () => findApp(id) }).data;
