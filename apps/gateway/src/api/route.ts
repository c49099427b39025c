import {
  applyDecorators,
  createParamDecorator,
  type ExecutionContext,
  HttpCode,
  Param,
  SetMetadata,
} from '@nestjs/common';
import { ApiOperation, ApiResponse } from '@nestjs/swagger';
import type { FastifyRequest } from 'fastify';
import type { z } from 'zod';
import { Id, type Permission, Problem, type Refusal } from '#contracts';
import type { MemberPrincipal } from '#domain';
import type { CallContext } from '../calls/call-context.js';

export type MemberCall = CallContext<MemberPrincipal>;
export type Answer<Value> = Promise<Value | Refusal>;
export type ApiRequest = FastifyRequest & { call?: MemberCall };

export const isRead = ({ method }: FastifyRequest): boolean => ['GET', 'HEAD'].includes(method);

interface Access {
  /** Its operation id in OpenAPI, and its `tool` in the audit log. */
  name: string;
  permission: Permission | 'public';
}

interface Options {
  status?: 200 | 201 | 202 | 204 | 303;
  /** For a public route to which another site sends the browser. It must guard itself. */
  anyOrigin?: boolean;
  timeLimit?: boolean;
  /** The part of the body that the audit row of a refusal shows. It must hold no secret. */
  audits?: z.ZodType<object>;
}

export type RouteRules = Access & Options;

export const API_PREFIX = 'api/v1';

export const ROUTE = Symbol('route');

/** Declares who may call a route and what it answers. One without this serves nobody. */
export function Route(
  { name, permission }: Access,
  summary: string,
  answer?: z.ZodType,
  options: Options = {},
): MethodDecorator {
  const { status = 200 } = options;
  const security = permission === 'public' ? [] : undefined;
  const description =
    permission === 'public' ? undefined : `Needs the \`${permission}\` permission.`;
  return applyDecorators(
    SetMetadata(ROUTE, { name, permission, ...options } satisfies RouteRules),
    HttpCode(status),
    ApiOperation({ operationId: name, summary, description, security }),
    ApiResponse({ status, description: summary, standardSchema: answer }),
    ApiResponse({ status: 'default', description: 'An RFC 9457 problem', standardSchema: Problem }),
  );
}

/** The signed-in member's call. */
export const Call = createParamDecorator(
  (_data: unknown, context: ExecutionContext) =>
    context.switchToHttp().getRequest<ApiRequest>().call,
);

/** One segment of the path. */
export const PathParam = (name = 'id'): ParameterDecorator => Param(name, { schema: Id });
