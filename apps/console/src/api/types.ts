import type { components, paths } from './schema';

type Schemas = components['schemas'];

export type ActionBody =
  paths['/api/v1/apps/{id}/actions']['post']['requestBody']['content']['application/json'];
export type Action = ActionBody['action'];
export type Actor = Schemas['Actor'];
export type AdoptionRule = Schemas['AdoptionRule'];
export type AgentUndo = Schemas['AgentUndoAnswer'];
export type AgentsPause = NonNullable<Schemas['AgentsStatus']['pause']>;
export type Alert = Schemas['Alert'];
export type AlertSource = Schemas['AlertSource'];
export type App = Schemas['App'];
export type AppMetrics = Schemas['AppMetrics'];
export type Approval = Schemas['Approval'];
export type AuditRow = Schemas['AuditRow'];
export type Billing = Schemas['Billing'];
export type BillingQuote = Schemas['BillingQuote'];
export type CallCounts = Schemas['CallCounts'];
export type Change = Schemas['Change'];
export type Channel = Schemas['Channel'];
export type Check = Schemas['Check'];
export type Connection = Schemas['Connection'];
export type Consent = Schemas['Consent'];
export type Delivery = Schemas['Delivery'];
export type Description = Schemas['Description'];
export type Diagnosis = Schemas['Diagnosis'];
export type Difference = Schemas['Difference'];
export type DryRun = Schemas['DryRunAnswer'];
export type EnvAnswer = Schemas['EnvAnswer'];
export type EnvChange = Schemas['EnvChange'];
export type Environment = Schemas['Environment'];
export type EnvPreview = Schemas['EnvPreview'];
export type EnvVars = Schemas['EnvVars'];
export type Finding = Schemas['Finding'];
export type Incident = Schemas['Incident'];
export type IncidentEntry = Schemas['IncidentEntry'];
export type Instance = Schemas['Instance'];
export type InvitationOffer = Schemas['InvitationOffer'];
export type Job = Schemas['Job'];
export type Key = Schemas['Key'];
export type LedgerEntry = Schemas['LedgerEntry'];
export type ListedApp = Schemas['ListedApp'];
export type Member = Schemas['Member'];
export type MetricsSettings = Schemas['MetricsSettings'];
export type Named = Schemas['Named'];
export type Model = Schemas['Model'];
export type Override = Schemas['Override'];
export type PausedSync = Schemas['PausedSync'];
export type Plan = Schemas['Plan'];
export type PreviewSettings = Schemas['PreviewSettings'];
export type Problem = Schemas['Problem'];
export type Project = Schemas['Project'];
export type Session = Schemas['Session'];
export type SignInMethods = Schemas['SignInMethods'];
export type UnmatchedAlert = Schemas['UnmatchedAlert'];
export type Wallet = Schemas['Wallet'];
export type Workload = Schemas['Workload'];

export type AgentRole = Connection['role'];
export type Grant = Connection['grant'];
export type Runtime = App['runtime'];

export interface Page<Item> {
  items: Item[];
  next: string | null;
}
export type Schedule = NonNullable<Schemas['Description']['schedule']>;
