import { Body, Controller, Delete, Get, Patch, Post, Query } from '@nestjs/common';
import type { z } from 'zod';
import {
  createEnvironment,
  createProject,
  deleteEnvironment,
  deleteProject,
  EnvironmentView,
  type InputOf,
  type Page,
  pageOf,
  PageQuery,
  ProjectView,
  Refusal,
  updateEnvironment,
  updateProject,
} from '#contracts';
import { environmentView, Projects } from '#store';
import { type Answer, Call, type MemberCall, Route, PathParam } from '../api/route.js';

const ProjectChanges = updateProject.input.omit({ id: true });
const NewEnvironment = createEnvironment.input.omit({ projectId: true });
const EnvironmentChanges = updateEnvironment.input.omit({ id: true });

@Controller()
export class ProjectsController {
  constructor(private readonly projects: Projects) {}

  @Get('projects')
  @Route({ name: 'list_projects', permission: 'read' }, 'List projects', pageOf(ProjectView))
  list(
    @Query({ schema: PageQuery }) query: PageQuery,
    @Call() { scope }: MemberCall,
  ): Answer<Page<ProjectView>> {
    return this.projects.list(scope, query);
  }

  @Post('projects')
  @Route(createProject, 'Create a project', ProjectView, { status: 201 })
  create(
    @Body({ schema: createProject.input }) body: InputOf<typeof createProject>,
    @Call() call: MemberCall,
  ): Answer<ProjectView> {
    return call.send(createProject, body);
  }

  @Get('projects/:id')
  @Route(
    { name: 'get_project', permission: 'read' },
    'Get a project, with its environments',
    ProjectView,
  )
  get(@PathParam() id: string, @Call() { scope }: MemberCall): Answer<ProjectView> {
    return this.projects.find(scope, id);
  }

  @Patch('projects/:id')
  @Route(updateProject, 'Rename a project', ProjectView)
  update(
    @PathParam() id: string,
    @Body({ schema: ProjectChanges }) changes: z.infer<typeof ProjectChanges>,
    @Call() call: MemberCall,
  ): Answer<ProjectView> {
    return call.send(updateProject, { ...changes, id });
  }

  @Delete('projects/:id')
  @Route(deleteProject, 'Delete a project that has no environment', undefined, { status: 204 })
  delete(@PathParam() id: string, @Call() call: MemberCall): Answer<object> {
    return call.send(deleteProject, { id });
  }

  @Post('projects/:id/environments')
  @Route(createEnvironment, 'Create an environment', EnvironmentView, { status: 201 })
  createEnvironment(
    @PathParam() projectId: string,
    @Body({ schema: NewEnvironment }) body: z.infer<typeof NewEnvironment>,
    @Call() call: MemberCall,
  ): Answer<EnvironmentView> {
    return call.send(createEnvironment, { ...body, projectId });
  }

  @Get('environments/:id')
  @Route({ name: 'get_environment', permission: 'read' }, 'Get an environment', EnvironmentView)
  async getEnvironment(
    @PathParam() id: string,
    @Call() { scope }: MemberCall,
  ): Answer<EnvironmentView> {
    const found = await this.projects.findEnvironment(scope, id);
    return found instanceof Refusal ? found : environmentView(found);
  }

  @Patch('environments/:id')
  @Route(updateEnvironment, "Change an environment's name or settings", EnvironmentView)
  updateEnvironment(
    @PathParam() id: string,
    @Body({ schema: EnvironmentChanges }) changes: z.infer<typeof EnvironmentChanges>,
    @Call() call: MemberCall,
  ): Answer<EnvironmentView> {
    return call.send(updateEnvironment, { ...changes, id });
  }

  @Delete('environments/:id')
  @Route(deleteEnvironment, 'Delete an empty environment', undefined, { status: 204 })
  deleteEnvironment(@PathParam() id: string, @Call() call: MemberCall): Answer<object> {
    return call.send(deleteEnvironment, { id });
  }
}
