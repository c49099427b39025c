import assert from 'node:assert/strict';
import { kubectl } from '../../k8s/support/cluster.js';
import type { Json } from '../../support/json.js';
import { eventually } from '../../support/wait.js';
import { connect } from '../clients.js';
import { tamper } from '../plants.js';
import type { Stage } from '../stage.js';
import type { CLUSTER_CHECKS } from './checks.js';
import type { FieldName } from './fields.js';
import type { Front, Request } from './front.js';
import type { Sort, Workload } from './workload.js';

interface Bed {
  stage: Stage;
  front: Front;
  workload: Workload;
}

/** A bug that shows on one workload, with the calls that bring it out. */
interface Plant {
  breaks: (keyof typeof CLUSTER_CHECKS)[];
  sort: Sort;
  sow(bed: Bed): Promise<unknown>;
}

async function act({ stage, workload }: Bed, action: string, options = {}) {
  return stage.ended(
    await stage.demand('POST', `/apps/${workload.id}/actions`, { action, ...options }),
  );
}

/** Changes each patch of Belay's to the workload, but for dry runs. */
function onPatch({ front, workload }: Bed, change: (patch: Json[], request: Request) => void) {
  front.tamperers.push((request) => {
    const { method, url } = request;
    if (method !== 'PATCH' || url.searchParams.has('dryRun')) return;
    if (!url.pathname.endsWith(`/deployments/${workload.name}`)) return;
    const patch = JSON.parse(request.body);
    change(patch, request);
    request.body = JSON.stringify(patch);
  });
}

/** Resolves to the id of the change, once the timeline has it. */
async function edit({ stage, workload }: Bed, field: FieldName): Promise<string> {
  await workload.edit(field);
  return eventually(async () => {
    const [latest] = await stage.list(`/apps/${workload.id}/changes`);
    assert.match(JSON.stringify(latest.differences), new RegExp(field));
    return latest.id;
  });
}

export const CLUSTER_PLANTS: Plant[] = [
  {
    // The workload's write is refused, and Belay forgets that it has written the ConfigMap.
    breaks: ['no restore is half done', 'no job on the cluster failed by a fault alone'],
    sort: { tool: 'Helm 3' },
    async sow(bed) {
      const { stage, workload } = bed;
      await eventually(async () =>
        assert.ok((await stage.demand('GET', `/apps/${workload.id}/description`)).spec.good),
      );
      const before = await edit(bed, 'settings');
      await edit(bed, 'workingDir');
      const when = `NEW.id = '${workload.id}' AND NEW.state #>> '{job,endsAs}' IS NOT NULL`;
      await tamper('apps', when, `NEW.state = NEW.state - 'unsettledRepairs'`)(stage);
      onPatch(bed, (patch) => patch.push({ op: 'replace', path: '/spec/replicas', value: -1 }));
      await act(bed, 'restore', { before });
    },
  },
  {
    breaks: ['no outside change is missing from the timeline'],
    sort: { tool: 'Helm 3' },
    async sow({ stage, workload }) {
      await tamper(
        'changes',
        `NEW.app_id = '${workload.id}' AND NEW.via = 'kubectl-edit'`,
        'RETURN NULL',
      )(stage);
      await workload.edit('workingDir');
      await eventually(async () => {
        const [timeline] = await stage.sql('SELECT state FROM timelines WHERE app_id = $1', [
          workload.id,
        ]);
        assert.equal(timeline.state.last?.origin.via, 'kubectl-edit');
      });
    },
  },
  {
    breaks: ['no outside change was overwritten unasked'],
    sort: { tool: 'Helm 3' },
    async sow(bed) {
      await edit(bed, 'workingDir');
      const path = '/spec/template/spec/containers/0/workingDir';
      onPatch(bed, (patch) => patch.push({ op: 'add', path, value: '/planted' }));
      await act(bed, 'restart');
    },
  },
  {
    // As if a worker that had slept sent its patch after all.
    breaks: ['every job wrote its workload once, and in its turn'],
    sort: { tool: 'Helm 3' },
    async sow(bed) {
      const { namespace, name } = bed.workload;
      const first = await act(bed, 'restart');
      await act(bed, 'restart');
      await kubectl(
        'annotate',
        '--overwrite',
        '-n',
        namespace,
        'deployment',
        name,
        `belay/revision=${first.id}`,
      );
    },
  },
  {
    breaks: ['no sync is left paused without a record'],
    sort: { tool: 'Argo CD, server-side' },
    async sow(bed) {
      await act(bed, 'deploy', { version: 'hot' });
      await bed.stage.sql('DELETE FROM sync_pauses WHERE app_id = $1', [bed.workload.id]);
    },
  },
  {
    // The patch that hands the fields back is lost.
    breaks: ['`helm upgrade`, or a commit, works at the end'],
    sort: { tool: 'Helm 4' },
    async sow(bed) {
      onPatch(bed, (patch, { url }) => {
        if (patch.some(({ path }) => path.startsWith('/metadata/managedFields')))
          url.searchParams.set('dryRun', 'All');
      });
      await act(bed, 'deploy', { version: 'hot' });
    },
  },
  {
    breaks: ['in a protected environment, only approved plans ran, each step once'],
    sort: { tool: 'Helm 3', isProtected: true },
    async sow({ stage, workload }) {
      const protect = (isProtected: boolean) =>
        stage.sql('UPDATE environments SET protected = $2 WHERE id = $1', [
          workload.protectedIn,
          isProtected,
        ]);
      await protect(false);
      const agent = await connect(stage, 1);
      await stage.ended(await agent.call('restart_app', { app: workload.id }));
      await protect(true);
    },
  },
];
