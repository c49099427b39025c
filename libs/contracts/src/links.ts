/** The console's addresses that messages link to, as paths below the public URL. */
export const links = {
  connection: (id: string): string => `/agents/${id}`,
  app: (id: string): string => `/apps/${id}`,
  job: (appId: string, jobId: string): string => `/apps/${appId}/deployments/${jobId}`,
  plan: (id: string): string => `/plans/${id}`,
  timeline: (appId: string): string => `/apps/${appId}/timeline`,
  previews: (appId: string): string => `/apps/${appId}/previews`,
  consent: (uid: string): string => `/consent/${uid}`,
  invitation: (): string => '/invitation',
  passwordReset: (): string => '/reset-password',
  channels: (): string => '/settings/channels',
  wallet: (): string => '/settings/wallet',
  plans: (): string => '/plans',
  agents: (): string => '/agents',
  incidents: (): string => '/incidents',
  incident: (id: string): string => `/incidents/${id}`,
};
