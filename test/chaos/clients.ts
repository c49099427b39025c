import { setTimeout as sleep } from 'node:timers/promises';
import { type Agent, toolCall } from '../support/agent.js';
import { NO_BUDGETS } from '../support/belay.js';
import type { Json } from '../support/json.js';
import { eventually, times } from '../support/wait.js';
import type { Dice } from './dice.js';
import type { Told } from './journal.js';
import { PATIENCE_SECONDS, type Stage, type Target } from './stage.js';

/** Several at once on one connection, so that they race for its last change. */
const HANDS = 2;
const RETRIES = 30;
/** A connection from before the upgrade lacks the permission to repair. */
const GIVES_UP = ['frozen', 'unauthenticated', 'permission'];

const pickTarget = ({ processApps, workloads }: Stage, dice: Dice) =>
  dice.pick([...processApps, ...workloads]);

/** Works through one connection after another, each until it is frozen or revoked. */
export async function operate(stage: Stage, dice: Dice) {
  while (!stage.isOver) {
    const agent = await connect(stage, dice.between(4, 24));
    const revokeAfterMs = dice.oneIn(3) ? dice.between(500, 10_000) : undefined;
    await Promise.all([
      times(HANDS, () => new Hand(stage, agent, dice.fork()).work()),
      revokeAfterMs && sleep(revokeAfterMs).then(() => revoke(stage, agent)),
    ]);
  }
}

export async function connect({ belay, journal, isCurrent }: Stage, changesPerHour: number) {
  // Small enough to be run into.
  const limits = { ...NO_BUDGETS, readBurst: 10, readsPerMinute: 120, changesPerHour };
  const role = isCurrent ? 'responder' : 'maintainer';
  const agent = await eventually(() => belay.connect({ role, limits }), PATIENCE_SECONDS);
  journal.limits.set(agent.id, changesPerHour);
  return agent;
}

/** A person, whose stop gets through whatever job is open. */
export const interfere = (stage: Stage, dice: Dice) =>
  stage.repeat(
    () => dice.between(2000, 8000),
    async () => {
      const path = `/apps/${pickTarget(stage, dice).id}/actions`;
      for (const action of ['stop', 'start']) {
        const { body } = await stage.ask('POST', path, { action });
        if (body.job) await stage.ended(body);
      }
    },
  );

async function revoke(stage: Stage, agent: Agent) {
  await stage.demand('POST', `/connections/${agent.id}/revoke`);
  stage.journal.revokedAt.set(agent.id, performance.now());
  await times(stage.belay.urls.length, () => send(stage, agent, 'whoami', {}));
}

async function send({ journal }: Stage, agent: Agent, tool: string, args: Json) {
  const sentAt = performance.now();
  const reply = await agent.post(toolCall(tool, args)).catch(() => undefined);
  const told: Told = {
    connectionId: agent.id,
    tool,
    intent: args.note && Number(args.note),
    sentAt,
    status: reply?.status,
    answer: reply?.body?.result?.structuredContent,
  };
  journal.add(told);
  if (reply && journal.secrets.areIn(reply.text)) journal.leaks.push(`an answer of ${tool}`);
  return told;
}

/** An agent that looks, changes something, and retries whatever it is not told to give up. */
class Hand {
  private barred = false;

  constructor(
    private readonly stage: Stage,
    private readonly agent: Agent,
    private readonly dice: Dice,
  ) {}

  async work() {
    const { stage, dice } = this;
    while (!this.barred && !stage.isOver) {
      const target = pickTarget(stage, dice);
      const app = target.id;
      const seen = await this.call('get_app', { app });
      if (dice.oneIn(4)) await this.call(dice.pick(['get_app_logs', 'diagnose_app']), { app });
      if (target.isResting) continue;
      const isStopped = seen.app?.state === 'stopped';
      await (target.protectedIn ? this.propose(target, isStopped) : this.change(target, isStopped));
    }
  }

  private async choose(target: Target, isStopped: boolean) {
    const app = target.id;
    const intent = this.stage.journal.nextIntent();
    const read = (tool: string) => this.call(tool, { app });
    const step = await target.choose({ dice: this.dice, intent, isStopped, read });
    return { app, note: String(intent), ...step };
  }

  private async change(target: Target, isStopped: boolean) {
    const { dice } = this;
    const { action, ...args } = await this.choose(target, isStopped);
    const resend = () => this.call(action === 'env' ? 'set_env_vars' : `${action}_app`, args);
    // Agents also resend calls that were answered.
    const { job, code } = dice.oneIn(4) ? (await times(2, resend))[0] : await resend();
    if (!job) return;
    if (!code && target.cancels && dice.oneIn(6)) {
      await sleep(dice.between(0, 1000));
      await this.call('cancel_deployment', { id: job.id });
    }
    if (dice.oneIn(2)) await this.call('get_deployment', { id: job.id, waitSeconds: 5 });
  }

  /** The agent asks for a plan, and a person applies it. */
  private async propose(target: Target, isStopped: boolean) {
    const { stage } = this;
    const steps = await times(this.dice.between(1, 2), () => this.choose(target, isStopped));
    const note = String(stage.journal.nextIntent());
    const { plan } = await this.call('request_plan', {
      environment: target.protectedIn,
      steps,
      note,
    });
    if (!plan) return;
    const { status } = await stage.ask('POST', `/plans/${plan.id}/apply`);
    if (status >= 300) return;
    stage.journal.approved.add(plan.id);
    await this.call('get_plan', { id: plan.id, waitSeconds: 5 });
  }

  private async call(tool: string, args: object): Promise<Json> {
    for (let attempt = 1; attempt <= RETRIES && !this.barred; attempt++) {
      const { status, answer } = await send(this.stage, this.agent, tool, args);
      this.barred ||= status === 401 || GIVES_UP.includes(answer?.reason);
      if (answer && (answer.retry !== 'later' || answer.reason === 'busy')) return answer;
      await sleep(Math.min(100 * attempt, 1000));
    }
    return {};
  }
}
