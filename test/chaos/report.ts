import { mkdtempSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { type Check, ofType, totals } from './checks.js';
import type { Evidence } from './evidence.js';

const SHOWN = 5;

export function summary({ journal, events, apps, alerts, cluster }: Evidence) {
  const { told, revokedAt, approved } = journal;
  const count = (type: string) => events.filter((event) => event.type === type).length;
  const lines = [
    [
      `${told.length} calls`,
      `${told.filter(({ answer }) => !answer || answer.code === 'failed').length} of them failed or unanswered`,
      `${told.filter(({ answer }) => answer?.repeat).length} repeats`,
      `${count('job.accepted')} jobs`,
      `${count('job.turned-back')} turned back`,
      `${apps.flatMap(({ diary }) => diary).filter(([what]) => what === 'start').length} starts`,
      `${count('connection.frozen')} freezes`,
      `${revokedAt.size} revocations`,
      `${alerts.taken.length} alerts`,
    ],
  ];
  if (cluster) {
    const onCluster = events.filter(({ streamId }) => !apps.some(({ id }) => id === streamId));
    const kinds = totals(ofType(onCluster, 'job.accepted'), ({ kind }) => kind);
    const outside = cluster.workloads
      .flatMap(({ writes }) => writes)
      .filter(({ isBelays }) => !isBelays);
    lines.push([
      `On the cluster: ${[...kinds]
        .map(([kind, jobs]) => `${jobs} ${kind}`)
        .sort()
        .join(', ')} jobs`,
      `${approved.size} approved plans`,
      `${outside.length} outside writes`,
      `${cluster.pauses.filter(({ isPaused }) => isPaused).length} pauses of a sync`,
    ]);
  }
  return lines.map((parts) => `${parts.join(', ')}\n`).join('');
}

/** Prints each check's verdict. True if those fail that have a bug planted, and no other. */
export function judge(checks: Record<string, Check>, evidence: Evidence, planted: string[]) {
  const verdicts = Object.entries(checks).map(([name, check]) => {
    const violations = [...check(evidence)];
    const expected = planted.includes(name);
    const verdict =
      violations.length > 0 ? (expected ? 'caught' : 'FAILED') : expected ? 'MISSED' : 'ok';
    console.log(
      `${verdict.padEnd(7)}${name}${violations.length > 1 ? ` (${violations.length})` : ''}`,
    );
    for (const violation of violations.slice(0, expected ? 1 : SHOWN))
      console.log(`         ${expected ? violation.split('\n')[0] : violation}`);
    return verdict;
  });
  return !verdicts.includes('FAILED') && !verdicts.includes('MISSED');
}

/** Writes them into a new folder, and returns that. */
export function keep(log: string, evidence?: Evidence) {
  const folder = mkdtempSync(join(tmpdir(), 'belay-chaos-'));
  writeFileSync(join(folder, 'belay.log'), log);
  if (evidence) {
    const { journal, events, apps, audit, alerts, cluster, views } = evidence;
    const kept = { told: journal.told, events, apps, audit, alerts, cluster, views };
    writeFileSync(join(folder, 'evidence.json'), JSON.stringify(kept));
  }
  return folder;
}
