import type { KubernetesObject } from '@kubernetes/client-node';

export const nameOf = ({ metadata }: KubernetesObject): string => metadata?.name ?? '';

export const annotationsOf = ({ metadata }: KubernetesObject): Record<string, string> =>
  metadata?.annotations ?? {};

export const createdAt = ({ metadata }: KubernetesObject): Date =>
  new Date(metadata?.creationTimestamp ?? 0);
