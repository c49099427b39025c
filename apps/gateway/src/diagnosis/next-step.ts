import type { Diagnosis, Permission } from '#contracts';
import { type AgentPrincipal, may, openJob, readOnlyRefusal, sameData, sentences } from '#domain';
import type { FoundApp } from '#store';

/** An agent can take a step that names a permission. Any other step needs a person. */
const REMEDIES: Record<Diagnosis['cause'], { step: string; needs?: Permission }> = {
  none: {
    step: 'If users still have trouble, compare `recentChanges` with when it began, and read get_app_logs with instance "all" and describe_app.',
  },
  unknown: { step: 'Look again with get_app in 10 seconds, and read get_app_logs.' },
  'failing-check': {
    step: 'Compare the incident with the changes before it, and read get_app_logs. If a change is the cause, take it back, or tell a person.',
  },
  'firing-alert': {
    step: 'Compare it with `recentChanges`, and read get_app_logs and get_app_metrics. If you find no cause, tell a person.',
  },
  deadline: { step: 'Read get_app_logs to see what the app is waiting for.' },
  stopped: { step: 'If it should run, use start_app.', needs: 'operate' },
  'crash-loop': {
    step: 'Read the logs in the evidence. If they name a missing or wrong variable, correct it with set_env_vars. A fault in the code needs another version.',
    needs: 'env',
  },
  'run-failed': {
    step: 'Read the logs in the evidence. If they name a missing or wrong variable, correct it with set_env_vars. Only the next run shows whether a change has helped.',
    needs: 'env',
  },
  'health-check': {
    step: 'Read the logs in the evidence. If the app hangs, use restart_app; if they name a wrong setting, use set_env_vars.',
    needs: 'operate',
  },
  'never-deployed': { step: 'Deploy it for the first time with deploy_app.', needs: 'deploy' },
  'checkout-failed': {
    step: "A person must check the version, and Belay's access to the repository.",
  },
  'build-failed': { step: 'Read the build output with get_deployment_logs.' },
  'out-of-memory': {
    step: 'resize_app gives it more memory. If it leaks, a person must mend that.',
    needs: 'repair',
  },
  'cannot-start': {
    step: "A person must correct what the evidence names, such as the app's command or a script's first line.",
  },
  'port-taken': { step: 'A person must stop the other program, or give the app another port.' },
  'image-pull': { step: "A person must correct the image's name, or the registry's credentials." },
  'init-container': {
    step: 'Read its logs with get_app_logs and `container`, and tell a person what they say.',
  },
  'missing-config': {
    step: 'A person must supply the Secret, the ConfigMap or the key that the evidence names.',
  },
  unschedulable: {
    step: 'A person must give it a node that fits. Only if its requests are too high would resize_app help.',
  },
  'runtime-error': { step: "A person must check Belay's access to the runtime." },
  volume: { step: 'A person must mend the volume or the claim that the evidence names.' },
  quota: {
    step: 'A person must raise the quota, or give the app the requests and limits that it allows.',
  },
  'pods-refused': { step: 'A person must change the app, or the rule that refuses its pods.' },
  evicted: { step: 'A person must give the app more room, or make it use less.' },
  'node-down': { step: 'A person must look at that node.' },
  'no-endpoints': { step: "A person must put the Service, or the pods' labels, right." },
  'wrong-port': { step: 'A person must put that port right.' },
  'broken-route': { step: 'A person must put the route right.' },
  'network-policy': { step: 'A person must open the policy, if it was not meant to do this.' },
  'error-logs': {
    step: 'Read more with get_app_logs and `search`, and tell a person what you found.',
  },
  'odd-instance': {
    step: 'Read its log with get_app_logs and `instance`. restart_app with that `instance` replaces it.',
    needs: 'operate',
  },
  'stale-config': {
    step: 'If the new config is right, restart_app makes the app read it.',
    needs: 'operate',
  },
  'scaled-down': {
    step: 'If that was not meant, scale_app raises the replicas again.',
    needs: 'repair',
  },
  'autoscaler-at-max': { step: "scale_app raises the autoscaler's maximum.", needs: 'repair' },
  'dependency-down': {
    step: 'Changing this app will not help. Diagnose the app that the finding names, and tell a person.',
  },
  'dependency-changed': {
    step: 'Diagnose the app that the finding names, and tell a person of its change.',
  },
};

const PUT_BACK: Diagnosis['cause'][] = [
  'health-check',
  'error-logs',
  'failing-check',
  'firing-alert',
  'deadline',
];

/** A step that this caller may take, or else what a person must do. */
export function nextStep(
  diagnosis: Diagnosis,
  found: FoundApp,
  agent: AgentPrincipal,
  accessLink: string,
): string {
  const { next } = diagnosis;
  if (next?.tool === 'get_incident')
    return 'A person has been paged, or a job has just run and the incident may be about to close. Send `next` to wait for that.';
  if (next?.tool !== 'escalate') return ownStep(diagnosis, found, agent, accessLink);
  return sentences(
    ownStep({ ...diagnosis, next: undefined }, found, agent, accessLink),
    'Unless you can mend it, send `next`, which pages a person. Add what you know to its `summary`.',
  );
}

function ownStep(
  { cause, next, findings: [first, ...others] }: Diagnosis,
  found: FoundApp,
  agent: AgentPrincipal,
  accessLink: string,
): string {
  const { app } = found;
  const open = openJob(app);
  if (open) return `A job is under way: wait for it with get_deployment (id ${open.id}).`;

  if (app.state === 'unpaid') return 'It starts by itself once an owner tops the wallet up.';

  if (agent.paused && first) return 'A person has paused all agents, so you can change nothing.';

  if (app.workload?.facts.held)
    return 'A person has put the annotation belay/hold on the workload, so no agent can change it. Tell a person what you found.';

  const readOnly = first && app.workload && readOnlyRefusal(app.workload.facts);
  if (readOnly && !next) return `${readOnly.message} Tell a person what you found.`;

  const { step, needs } = REMEDIES[cause];
  if (next) {
    return sentences(
      next.tool === 'request_plan'
        ? 'Send `next`: it proposes the repair with request_plan, for a person to apply.'
        : `Send \`next\`, a call of ${next.tool}, as it stands.`,
      others.some((each) => each.next && !sameData(each.next, next)) &&
        'Then diagnose again: another finding may need a repair of its own.',
    );
  }
  // A restart or a variable would not undo it, and a restore would have been offered if it could.
  if (first?.change && first.change.actor.type === 'external' && PUT_BACK.includes(cause))
    return "Belay cannot undo the finding's `change` for you. Tell a person what it was, so that they can put it back.";
  if (cause === 'dependency-down' && !first?.app)
    return 'Changing this app will not help. Tell a person what you found.';
  if (!needs) return step;
  if (app.held || !['not_deployed', 'stopped', 'running'].includes(app.state)) {
    return 'Only a person can start it.';
  }
  if (found.protected) {
    return 'The environment is protected: propose the remedy with request_plan, for a person to apply.';
  }
  if (may(agent, needs)) return step;
  return `Mending this needs the "${needs}" permission, which this connection lacks. Propose the remedy with request_plan, or tell a person what you found: they can act, or give access at ${accessLink}`;
}
