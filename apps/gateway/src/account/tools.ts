import { z } from 'zod';
import { line, PageQuery, type Permission } from '#contracts';
import { changesLeft, count, grantsNoApps, may, sentences, statusOf } from '#domain';
import { environmentView, mapPage } from '#store';
import { appLine } from '../apps/tools.js';
import { listed, nothingGranted, whereAccessIsGiven } from '../tools/answers.js';
import { anEnvironment } from '../tools/targets.js';
import { tool } from '../tools/tool.js';

const ABILITIES: [Permission, string][] = [
  ['operate', 'restart, stop or start apps'],
  ['env', 'change env vars'],
  ['deploy', 'deploy'],
  ['repair', 'restore, scale or resize'],
];

export const accountTools = [
  tool({
    name: 'whoami',
    title: 'Who am I',
    description:
      'Shows this connection: its role, the projects and apps it is granted, and what is left of its limits. Call it after a permission or grant refusal.',
    toolset: 'account',
    permission: 'read',
    input: z.strictObject({}),
    async run(_args, _found, context) {
      const { principal, organizationId } = context.call;
      const { connection, readOnly, paused } = principal;
      const { id, agent, name, role, grant, limits } = connection;
      const organization = await context.organizations.get(organizationId);
      const changes = changesLeft(connection, new Date().toISOString());
      const cannot = ABILITIES.filter(([permission]) => !may(principal, permission));
      const nothing = grantsNoApps(grant);
      return {
        message: sentences(
          `This connection's role is ${role}${readOnly ? ', with a read-only key' : ''}.`,
          `It has ${count(changes, 'change')} left this hour; going past that freezes it.`,
          paused && 'A person has paused all agents: it can only read and escalate.',
          nothing && 'Nothing is granted to it yet, so it sees no apps.',
          cannot.length > 0 && `It cannot ${cannot.map(([, words]) => words).join('; ')}.`,
          (nothing || cannot.length > 0) &&
            `A person can give more access at ${whereAccessIsGiven(context)}`,
        ),
        organization: { id: organization.id, name: organization.name },
        connection: { id, agent, name, status: statusOf(connection) },
        role,
        readOnly,
        agentsPaused: paused,
        grant,
        limits,
        left: { ...(await context.budgets.left(connection)), changes },
      };
    },
  }),
  tool({
    name: 'list_projects',
    title: 'List projects',
    description: 'Lists the granted projects, each with its granted environments.',
    toolset: 'account',
    permission: 'read',
    input: PageQuery.strict(),
    async run(query, _found, context) {
      const projects = await context.projects.list(context.call.scope, query);
      return listed(projects, 'project', nothingGranted('projects', context));
    },
  }),
  tool({
    name: 'get_environment',
    title: 'Get an environment',
    description:
      'Shows an environment, whether it is protected (agents can only propose changes there), and its granted apps.',
    toolset: 'account',
    permission: 'read',
    input: z.strictObject({
      environment: line(200).describe('Id, path (project/environment) or unique name'),
      ...PageQuery.shape,
    }),
    target: anEnvironment,
    async run({ limit, cursor }, found, context) {
      const { scope } = context.call;
      const apps = await context.apps.list(scope, { environmentId: found.id, limit, cursor });
      const { message, items, next } = listed(
        mapPage(apps, appLine),
        'app',
        nothingGranted('apps', context),
      );
      return {
        message: sentences(
          found.protected && 'The environment is protected: propose changes with request_plan.',
          message,
        ),
        environment: { ...environmentView(found), path: found.path },
        apps: items,
        next,
      };
    },
  }),
];
