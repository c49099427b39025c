import type { Notification } from '#contracts';

/** Notifications of one group may share a message. */
export const GROUPS = ['incidents', 'plans'] as const;
export type Group = (typeof GROUPS)[number];

/** How many of a group go out one by one, in how long, before the rest are gathered. */
const ALLOWANCES: Record<Group, { count: number; seconds: number }> = {
  incidents: { count: 15, seconds: 300 },
  plans: { count: 5, seconds: 600 },
};
/** More than so many at one moment are a storm. */
const AT_ONCE = 3;
const FIRST_PAUSE_SECONDS = 15;
const LONGEST_PAUSE_SECONDS = 300;
/** The notifier may look a little after a pause has ended. */
const GRACE_MS = 5000;
const PLANS_LISTED = 20;
const ALERTS_LISTED = 10;

/** An escalation waits for nothing, and neither does the end of its page. */
export function groupOf(notification: Notification): Group | undefined {
  if (notification.type === 'plan.requested') return 'plans';
  return 'incident' in notification && !notification.incident.paged ? 'incidents' : undefined;
}

/** How fast a group's messages have lately gone out in one organization. Times are epoch milliseconds. */
export interface Tempo {
  /** When those that went out one by one did. */
  sent: number[];
  /** In a storm: nothing goes out until then. */
  pause?: { until: number; seconds: number };
}

export interface Release {
  gathered: boolean;
  tempo: Tempo;
}

/**
 * Undefined while the group's notifications must wait. Each pause of a storm is twice the one before,
 * and the storm is over once a pause has passed with nothing to tell.
 *
 * @param waiting how many there are, and when the oldest came
 */
export function decideRelease(
  group: Group,
  { sent, pause }: Tempo,
  waiting: { count: number; since: number },
  now: number,
): Release | undefined {
  if (pause && now < pause.until) return undefined;
  const allowance = ALLOWANCES[group];
  const recent = sent.filter((at) => now - at < allowance.seconds * 1000);
  const goesOn = pause && waiting.since <= pause.until + GRACE_MS;
  if (!goesOn && waiting.count <= Math.min(AT_ONCE, allowance.count - recent.length)) {
    const times = Array.from({ length: waiting.count }, () => now);
    return { gathered: false, tempo: { sent: [...recent, ...times] } };
  }
  const seconds = goesOn ? Math.min(2 * pause.seconds, LONGEST_PAUSE_SECONDS) : FIRST_PAUSE_SECONDS;
  return {
    gathered: true,
    tempo: { sent: recent, pause: { until: now + seconds * 1000, seconds } },
  };
}

/** One notification that stands for all of these, which are of one group. */
export function gathered(notifications: Notification[]): Notification {
  const plans = notifications.flatMap((each) => ('plan' in each ? each.plan : []));
  if (plans.length > 0) {
    // So that one agent's many versions of a plan push no other plan out.
    const latest = new Map(
      plans.map((plan) => [
        JSON.stringify([plan.actor, plan.steps.map(({ app }) => app.id)]),
        plan,
      ]),
    );
    const count = new Set(plans.map(({ id }) => id)).size;
    return { type: 'plans.gathered', count, plans: [...latest.values()].slice(-PLANS_LISTED) };
  }

  const apps = new Map<string, { appId: string; opened: number; resolved: number }>();
  const alerts = new Map<string, number>();
  for (const { type, appId, incident } of notifications.filter((each) => 'incident' in each)) {
    const counts = apps.get(appId) ?? { appId, opened: 0, resolved: 0 };
    counts[type === 'incident.opened' ? 'opened' : 'resolved'] += 1;
    apps.set(appId, counts);
    const name = type === 'incident.opened' && incident.alert?.name;
    if (name) alerts.set(name, (alerts.get(name) ?? 0) + 1);
  }
  return {
    type: 'incidents.gathered',
    apps: [...apps.values()].sort((one, other) => other.opened - one.opened),
    alerts: [...alerts]
      .map(([name, count]) => ({ name, count }))
      .sort((one, other) => other.count - one.count)
      .slice(0, ALERTS_LISTED),
  };
}
