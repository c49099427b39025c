import { manifestOf } from '../k8s/support/manifests.js';
import type { Person } from '../support/person.js';
import { eventually } from '../support/wait.js';
import { kubectl } from './kubectl.js';

/** A Deployment whose process the stand-in kubelet runs, for Belay to operate. */
export class Workload {
  /** Its app's. */
  id = '';

  constructor(readonly namespace: string) {
    kubectl(['create', 'namespace', namespace]);
    const manifest = manifestOf(namespace, 'web', {});
    manifest.spec.template.spec.tolerations = [{ key: 'manifests', operator: 'Exists' }];
    this.kubectl(['create', '--filename=-'], JSON.stringify(manifest));
  }

  kubectl(args: string[], input?: string) {
    return kubectl([`--namespace=${this.namespace}`, ...args], input);
  }

  /** Resolves when Belay has a good spec to go back to. */
  async adopt(owner: Person, environmentId: string) {
    this.kubectl(['rollout', 'status', 'deployment/web']);
    const { namespace } = this;
    const timing = { settleSeconds: 0.3, provenSeconds: 0.3 };
    const runtime = { kind: 'kubernetes', namespace, workload: 'deployment/web', ...timing };
    this.id = (await owner.post('/apps', { environmentId, name: namespace, runtime })).id;
    await eventually(async () =>
      expect((await owner.get(`/apps/${this.id}/description`)).spec.good).toBe(true),
    );
  }

  /** Rolls out a change from outside that the app does not survive. */
  break() {
    this.kubectl(['set', 'env', 'deployment/web', 'CRASH=a-bad-release']);
  }

  get env() {
    return this.kubectl(['set', 'env', 'deployment/web', '--list']);
  }

  remove() {
    kubectl(['delete', 'namespace', this.namespace, '--wait=false']);
  }
}
