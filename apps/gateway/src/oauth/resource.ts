import type { FastifyRequest } from 'fastify';
import type { KoaContextWithOIDC } from 'oidc-provider';
import { calledOrigin, isSameOrigin } from '../calls/origin.js';

// A client checks that the `resource` in the metadata is the very address that it called, query and
// all (RFC 9728, section 3.3). So the query goes from `/mcp` to the metadata's address, and back.

export const RESOURCE_METADATA = '/.well-known/oauth-protected-resource';

export const resourceOf = (request: FastifyRequest, publicUrl: string): string =>
  withQueryOf(request, `${calledOrigin(request, publicUrl)}/mcp`);

export const metadataAddressOf = (request: FastifyRequest, publicUrl: string): string =>
  withQueryOf(request, `${calledOrigin(request, publicUrl)}${RESOURCE_METADATA}/mcp`);

/** Safe within a header's quotes: `URL` encodes all else that is not. */
const withQueryOf = ({ url }: FastifyRequest, address: string): string =>
  address + new URL(url, address).search.replaceAll('\\', '%5C');

export const isOwnResource = (resource: unknown, publicUrl: string): boolean =>
  typeof resource === 'string' &&
  URL.canParse(resource) &&
  isSameOrigin(new URL(resource).origin, publicUrl);

/**
 * Has a refresh use the resource of its sign-in. A query gives no rights, so a client whose address
 * now has another one must stay signed in, and the provider would refuse it.
 */
export function keepGrantedResource(
  { oidc: { params } }: KoaContextWithOIDC,
  publicUrl: string,
): void {
  if (params?.grant_type === 'refresh_token' && isOwnResource(params.resource, publicUrl)) {
    params.resource = undefined;
  }
}
