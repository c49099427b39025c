import type { Json } from '../../support/json.js';
import { appConf, imageOf, object, PLANTED } from '../manifests.js';
import type { Stage } from '../stage.js';

export const deploy = (stage: Stage, app: string, tag: string, manager = 'kubectl-set') =>
  stage.editPod(app, (_pod, container) => (container.image = imageOf(tag)), manager);

/** The password in the file changes with it, so that it stands among the changed lines. */
export const setPoolSize = (stage: Stage, app: string, size: string | number) =>
  stage.edit(
    `configmap/${app}-conf`,
    ({ data }) => (data['app.conf'] = appConf(size, PLANTED.changedConfigLine)),
    'helm',
  );

export const rotate = (stage: Stage, app: string) =>
  stage.edit(
    `secret/${app}-auth`,
    ({ data }) => (data.token = btoa(PLANTED.rotated)),
    'external-secrets',
  );

export const restart = (stage: Stage, app: string) =>
  stage.editPod(
    app,
    (_pod, _container, { spec }) =>
      (spec.template.metadata.annotations = {
        'kubectl.kubernetes.io/restartedAt': new Date().toISOString(),
      }),
    'kubectl-rollout',
  );

export const policy = (name: string, app: string, spec: object): Json =>
  object('networking.k8s.io/v1', 'NetworkPolicy', name, {
    spec: { podSelector: { matchLabels: { app } }, ...spec },
  });

export const autoscaler = (minReplicas: number, maxReplicas: number): Json =>
  object('autoscaling/v2', 'HorizontalPodAutoscaler', 'web-load', {
    spec: {
      scaleTargetRef: { apiVersion: 'apps/v1', kind: 'Deployment', name: 'web' },
      minReplicas,
      maxReplicas,
    },
  });
