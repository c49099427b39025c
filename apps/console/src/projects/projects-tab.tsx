import { Badge, Button, Text, TextInput } from '@mantine/core';
import { FolderOpen } from 'lucide-react';
import type { ReactNode } from 'react';
import { Link } from 'react-router';
import { RulesPanel } from '../adoption/rules-panel';
import { answer, api, byId } from '../api/client';
import type { Environment, Project } from '../api/types';
import { EditButton, edited } from '../forms/editing';
import { DialogButton } from '../forms/form-dialog';
import { paths } from '../paths';
import { MayChange } from '../session/may-change';
import { count } from '../ui/count';
import { Empty } from '../ui/empty';
import { Loaded } from '../ui/loaded';
import { Panel } from '../ui/panel';
import { Row, Rows } from '../ui/rows';
import { EnvironmentFields, ON_RENAMING, readEnvironment } from './environment-fields';
import { useProjects } from './projects';

export function ProjectsTab(): ReactNode {
  return (
    <>
      <ProjectsPanel />
      <RulesPanel />
    </>
  );
}

function ProjectsPanel(): ReactNode {
  const add = (
    <DialogButton
      label="New project"
      button={{ variant: 'filled' }}
      title="New project"
      submit="Create"
      send={(fields) => api.POST('/projects', { body: { name: fields.text('name') } })}
    >
      <TextInput name="name" label="Name" maxLength={63} required data-autofocus />
    </DialogButton>
  );
  return (
    <Panel
      title="Projects"
      description="A project holds environments, and an environment holds apps."
      actions={<MayChange>{add}</MayChange>}
    >
      <Loaded query={useProjects()}>
        {(projects) =>
          projects.length === 0 ? (
            <Empty icon={FolderOpen} title="No projects yet" />
          ) : (
            <Rows>
              {projects.map((project) => (
                <ProjectRows key={project.id} project={project} />
              ))}
            </Rows>
          )
        }
      </Loaded>
    </Panel>
  );
}

function ProjectRows({ project }: { project: Project }): ReactNode {
  const { id, name, environments } = project;
  return (
    <>
      <Row
        title={name}
        actions={
          <MayChange>
            <DialogButton
              label="New environment"
              title={`New environment in ${name}`}
              submit="Create"
              send={(fields) =>
                api.POST('/projects/{id}/environments', {
                  ...byId(id),
                  body: readEnvironment(fields),
                })
              }
            >
              <EnvironmentFields />
            </DialogButton>
            <EditButton
              edits={edited(
                project,
                () => answer(api.GET('/projects/{id}', byId(id))),
                (each) => each.name,
              )}
              label="Rename"
              title={`Rename ${name}`}
              submit="Rename"
              send={(fields) =>
                api.PATCH('/projects/{id}', { ...byId(id), body: { name: fields.text('name') } })
              }
            >
              <TextInput
                name="name"
                label="Name"
                description={ON_RENAMING}
                defaultValue={name}
                maxLength={63}
                required
                data-autofocus
              />
            </EditButton>
            <DialogButton
              label="Delete"
              title={`Delete ${name}`}
              submit="Delete"
              danger
              incomplete={environments.length > 0}
              send={() => api.DELETE('/projects/{id}', byId(id))}
            >
              <Text>
                {environments.length > 0
                  ? `It still has ${count(environments.length, 'environment')}. Only an empty project can be deleted.`
                  : "It is also taken out of agents' grants."}
              </Text>
            </DialogButton>
          </MayChange>
        }
      />
      {environments.map((environment) => (
        <EnvironmentRow key={environment.id} project={name} environment={environment} />
      ))}
    </>
  );
}

function EnvironmentRow({
  project,
  environment,
}: {
  project: string;
  environment: Environment;
}): ReactNode {
  const { id, name, healthIncidents, openPlans } = environment;
  return (
    <Row
      title={
        <>
          <Text span pl="lg">
            {name}
          </Text>
          {environment.protected && <Badge>Protected</Badge>}
        </>
      }
      detail={
        <Text inherit pl="lg">
          Health incidents are {healthIncidents ? 'on' : 'off'}. Up to{' '}
          {count(openPlans, 'open plan')}.
        </Text>
      }
      actions={
        <>
          <Button component={Link} to={paths.prometheus(id)} variant="default" size="xs">
            Prometheus
          </Button>
          <MayChange>
            <EditButton
              edits={edited(
                environment,
                () => answer(api.GET('/environments/{id}', byId(id))),
                (each) => [each.name, each.protected, each.healthIncidents, each.openPlans],
              )}
              label="Edit"
              title={`Edit ${project}/${name}`}
              submit="Save"
              send={(fields) =>
                api.PATCH('/environments/{id}', { ...byId(id), body: readEnvironment(fields) })
              }
            >
              <EnvironmentFields of={environment} />
            </EditButton>
            <DialogButton
              label="Delete"
              title={`Delete ${project}/${name}`}
              submit="Delete"
              danger
              send={() => api.DELETE('/environments/{id}', byId(id))}
            >
              <Text>
                It must have no apps and no adoption rules. Its Prometheus settings go with it, and
                it is taken out of agents' grants and alert sources.
              </Text>
            </DialogButton>
          </MayChange>
        </>
      }
    />
  );
}
