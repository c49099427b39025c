/** The addresses of things. Those that e-mails link to are promised by libs/contracts/src/links.ts. */
export const paths = {
  app: (id: string): string => `/apps/${id}`,
  job: ({ appId, id }: { appId: string; id: string }): string => `/apps/${appId}/deployments/${id}`,
  agent: (id: string): string => `/agents/${id}`,
  incident: (id: string): string => `/incidents/${id}`,
  incidents: (filter: Record<string, string>): string =>
    `/incidents?${new URLSearchParams(filter).toString()}`,
  prometheus: (environmentId: string): string =>
    `/settings/environments/${environmentId}/prometheus`,
  plan: (id: string): string => `/plans/${id}`,
  audit: (filter: Record<string, string>): string =>
    `/audit?${new URLSearchParams(filter).toString()}`,
};
