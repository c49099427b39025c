import createClient from 'openapi-fetch';
import { problemInWords } from './field-words';
import { ORGANIZATION_HEADER, pickedOrganization } from './organization';
import type { paths } from './schema';
import type { Problem } from './types';

const BASE = '/api/v1';

/** The API said no. Its message is fit to show. */
export class Refused extends Error {
  constructor(readonly problem: Problem) {
    super(problemInWords(problem));
  }
}

export const isRefusal = (error: unknown, status: number): boolean =>
  error instanceof Refused && error.problem.status === status;

/** The document's paths, without the part that they all share. */
type Routes = {
  [Path in keyof paths as Path extends `${typeof BASE}${infer Rest}` ? Rest : never]: paths[Path];
};

export const api = createClient<Routes>({ baseUrl: BASE });
api.use({
  onRequest({ request, schemaPath }) {
    const picked = pickedOrganization();
    // The session says which organizations there are, so it must not depend on one.
    if (!picked || schemaPath === '/session' || request.headers.has(ORGANIZATION_HEADER)) return;
    request.headers.set(ORGANIZATION_HEADER, picked);
  },
  async onResponse({ response }) {
    if (response.ok) return;
    if (response.headers.get('content-type')?.includes('problem+json')) {
      throw new Refused((await response.json()) as Problem);
    }
    throw new Error(`Belay is not answering (HTTP ${response.status}).`);
  },
  onError: ({ error }) =>
    new Error('Belay cannot be reached. Check your connection.', { cause: error }),
});

/** What a request answered. The client has thrown if it was anything but a success. */
export async function answer<Data>(request: Promise<{ data?: Data }>): Promise<Data> {
  return (await request).data as Data;
}

/** For `catch`: what is not there becomes null, and any other error stays one. */
export function nullIfMissing(error: unknown): null {
  if (isRefusal(error, 404)) return null;
  throw error;
}

export const byId = (id: string): { params: { path: { id: string } } } => ({
  params: { path: { id } },
});
