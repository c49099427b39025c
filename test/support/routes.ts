import type { Harness } from './harness.js';
import type { Json } from './json.js';

export interface ApiRoute {
  method: string;
  /** Such as `/apps/{id}`. */
  path: string;
  name: string;
  isPublic: boolean;
}

/** Every route, from the API's own description. */
export async function routesOf(belay: Harness): Promise<ApiRoute[]> {
  const { paths } = await belay.anonymous.get('/openapi.json');
  return Object.entries<Json>(paths).flatMap(([path, methods]) =>
    Object.entries<Json>(methods).map(([method, { operationId, security }]) => ({
      method: method.toUpperCase(),
      path: path.replace('/api/v1', ''),
      name: operationId,
      isPublic: security?.length === 0,
    })),
  );
}
