import { Notifications } from '@mantine/notifications';
import { createBrowserRouter, Navigate, Outlet } from 'react-router';
import { AddAppPage } from './add-app/add-app-page';
import { AgentAccess } from './agents/agent-access';
import { AgentActivity } from './agents/agent-activity';
import { AgentPage } from './agents/agent-page';
import { AgentsPage } from './agents/agents-page';
import { ConnectPage } from './agents/connect-page';
import { AlertSourcesTab } from './alerts/alert-sources-tab';
import { UnmatchedAlerts } from './alerts/unmatched-alerts';
import { AppOverview } from './apps/app-overview';
import { AppPage } from './apps/app-page';
import { AppSettings } from './apps/app-settings';
import { AppsPage } from './apps/apps-page';
import { AuditPage } from './audit/audit-page';
import { WalletTab } from './billing/wallet-tab';
import { ChannelsTab } from './channels/channels-tab';
import { ConsentPage } from './consent/consent-page';
import { EnvTab } from './env/env-tab';
import { ChecksTab } from './incidents/checks-tab';
import { IncidentPage } from './incidents/incident-page';
import { FilteredIncidents, IncidentsPage } from './incidents/incidents-page';
import { InstancesTab } from './instances/instances-tab';
import { DeploymentsTab, FilteredJobs, HistoryPage } from './jobs/history';
import { JobPage } from './jobs/job-page';
import { AgentKeys, PersonalKeys } from './keys/keys-tabs';
import { LogsTab } from './logs/logs-tab';
import { MembersTab } from './members/members-tab';
import { MetricsTab } from './metrics/metrics-tab';
import { PrometheusPage } from './metrics/prometheus-page';
import { ModelsTab } from './models/models-tab';
import { OverviewPage } from './overview/overview-page';
import { PlanPage } from './plans/plan-page';
import { PlansPage } from './plans/plans-page';
import { PreviewsTab } from './previews/previews-tab';
import { ProjectsTab } from './projects/projects-tab';
import { InvitationPage } from './session/invitation-page';
import { ForgotPasswordPage, ResetPasswordPage } from './session/password-pages';
import { SessionGate } from './session/session-gate';
import { AccountTab } from './settings/account-tab';
import { SettingsPage } from './settings/settings-page';
import { CrashPage, NotFoundPage } from './shell/dead-ends';
import { Shell } from './shell/shell';
import { Timeline, TimelineTab } from './timeline/timeline';

const inShell = [
  { index: true, Component: OverviewPage },
  { path: 'apps', Component: AppsPage },
  { path: 'apps/new', Component: AddAppPage },
  {
    path: 'apps/:id',
    Component: AppPage,
    children: [
      { index: true, Component: AppOverview },
      { path: 'timeline', Component: TimelineTab },
      { path: 'deployments', Component: DeploymentsTab },
      { path: 'instances', Component: InstancesTab },
      { path: 'environment', Component: EnvTab },
      { path: 'logs', Component: LogsTab },
      { path: 'metrics', Component: MetricsTab },
      { path: 'checks', Component: ChecksTab },
      { path: 'previews', Component: PreviewsTab },
      { path: 'settings', Component: AppSettings },
    ],
  },
  // Not within the app's page: a job can still be read when its app is deleted.
  { path: 'apps/:id/deployments/:jobId', Component: JobPage },
  {
    path: 'incidents',
    Component: IncidentsPage,
    children: [
      { index: true, Component: FilteredIncidents },
      { path: 'unmatched', Component: UnmatchedAlerts },
    ],
  },
  { path: 'incidents/:id', Component: IncidentPage },
  {
    path: 'history',
    Component: HistoryPage,
    children: [
      { index: true, Component: FilteredJobs },
      { path: 'timeline', Component: Timeline },
    ],
  },
  { path: 'plans', Component: PlansPage },
  { path: 'plans/:id', Component: PlanPage },
  { path: 'agents', Component: AgentsPage },
  { path: 'agents/new', Component: ConnectPage },
  {
    path: 'agents/:id',
    Component: AgentPage,
    children: [
      { index: true, Component: AgentActivity },
      { path: 'access', Component: AgentAccess },
      { path: 'keys', Component: AgentKeys },
    ],
  },
  { path: 'audit', Component: AuditPage },
  {
    path: 'settings',
    Component: SettingsPage,
    children: [
      { index: true, element: <Navigate to="members" replace /> },
      { path: 'members', Component: MembersTab },
      { path: 'projects', Component: ProjectsTab },
      { path: 'channels', Component: ChannelsTab },
      { path: 'alert-sources', Component: AlertSourcesTab },
      { path: 'models', Component: ModelsTab },
      { path: 'wallet', Component: WalletTab },
      { path: 'keys', Component: PersonalKeys },
      { path: 'account', Component: AccountTab },
    ],
  },
  { path: 'settings/environments/:id/prometheus', Component: PrometheusPage },
  { path: '*', Component: NotFoundPage },
];

export const router = createBrowserRouter([
  {
    // Within the router, so that a notice can hold a link.
    element: (
      <>
        <Outlet />
        <Notifications position="top-right" limit={3} />
      </>
    ),
    ErrorBoundary: CrashPage,
    children: [
      { path: 'invitation', Component: InvitationPage },
      { path: 'forgot-password', Component: ForgotPasswordPage },
      { path: 'reset-password', Component: ResetPasswordPage },
      {
        Component: SessionGate,
        children: [
          { path: 'consent/:uid', Component: ConsentPage },
          { Component: Shell, children: inShell },
        ],
      },
    ],
  },
]);
