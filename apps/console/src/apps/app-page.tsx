import { Badge } from '@mantine/core';
import type { ReactNode } from 'react';
import { Outlet, useOutletContext, useParams } from 'react-router';
import type { App } from '../api/types';
import { DiagnosedStatus } from '../diagnosis/diagnosed-status';
import { Found } from '../session/found';
import { MayChange } from '../session/may-change';
import { Page } from '../ui/page';
import { TabLinks } from '../ui/tab-links';
import { AppActions } from './app-actions';
import { findApp } from './find-app';

const TABS = {
  Overview: '.',
  Timeline: 'timeline',
  Deployments: 'deployments',
  Instances: 'instances',
  Environment: 'environment',
  Logs: 'logs',
  Metrics: 'metrics',
  Previews: 'previews',
  Checks: 'checks',
  Settings: 'settings',
};

/** The app whose page this tab is on. */
export const useApp = (): App => useOutletContext<App>();

export function AppPage(): ReactNode {
  const { id = '' } = useParams();
  return (
    <Found what="app" id={id} find={(headers) => findApp(id, headers)}>
      {(app) => (
        <Page
          title={app.name}
          parent={{
            label: app.path.split('/', 2).join(' / '),
            to: `/apps?environment=${app.environmentId}`,
          }}
          status={
            <>
              <DiagnosedStatus app={app} />
              {app.held && <Badge>On hold</Badge>}
              {app.preview && <Badge>Preview</Badge>}
              {app.readOnly && <Badge>Read only</Badge>}
              {app.protected && <Badge>Protected</Badge>}
            </>
          }
          actions={
            <MayChange>
              <AppActions app={app} />
            </MayChange>
          }
        >
          <TabLinks tabs={TABS} />
          <Outlet context={app} />
        </Page>
      )}
    </Found>
  );
}
