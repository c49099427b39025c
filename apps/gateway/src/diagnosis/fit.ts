import { type ChangeView, type Diagnosis, type JobView, MaskedText } from '#contracts';

/** Bytes of JSON. The tool's answer adds its message to these. */
const USUAL = 1800;
const MOST = 5000;

type Cut = (diagnosis: Diagnosis) => Partial<Diagnosis>;

const sizeOf = (diagnosis: Diagnosis): number => Buffer.byteLength(JSON.stringify(diagnosis));

const start = (text: string, most: number): string =>
  text.length > most ? `${text.slice(0, most).toWellFormed()}…` : text;

/** The last lines that fit, each no longer than a third of the room. */
const logsWithin =
  (most: number): Cut =>
  ({ evidence }) => {
    let length = 0;
    const lines = evidence.logs
      ?.split('\n')
      .map((line) => start(line, most / 3))
      .reverse()
      .filter((line) => (length += line.length + 1) <= most)
      .reverse();
    return { evidence: { ...evidence, logs: lines && MaskedText.parse(lines.join('\n')) } };
  };

function withDifferences(change: ChangeView, most: number, characters: number): ChangeView {
  const cut = <Value>(value: Value): Value | string =>
    typeof value === 'string' ? start(value, characters) : value;
  const differences = change.differences
    .slice(0, most)
    .map((each) => ({ ...each, from: cut(each.from), to: cut(each.to) }));
  return {
    ...change,
    differences,
    more: (change.more ?? 0) + change.differences.length - differences.length || undefined,
  };
}

const findingsWithin =
  (most: number, differences: number, characters: number): Cut =>
  ({ findings, recentChanges }) => ({
    findings: findings.slice(0, most).map((each) => ({
      ...each,
      evidence: start(each.evidence, 5 * characters),
      change: each.change && withDifferences(each.change, differences, characters),
    })),
    recentChanges: recentChanges
      ?.slice(0, most)
      .map((each) => withDifferences(each, differences, characters)),
  });

/** The first cuts, which lose little: the timeline shows outside changes better than history does. */
const TO_USUAL: Cut[] = [
  ({ changes: { jobs, env } }) => ({
    changes: {
      jobs: jobs.filter(({ actor }, index) => index === 0 || actor.type !== 'external'),
      env: env.filter(({ kind }, index) => index === 0 || kind !== 'import'),
    },
  }),
  logsWithin(1200),
  // One change often explains several findings.
  ({ findings }) => ({
    findings: findings.map((each, index) =>
      each.change && index > 0 && each.change.id === findings[0]?.change?.id
        ? { ...each, change: withDifferences(each.change, 1, 80) }
        : each,
    ),
  }),
  // Once the change that is to blame is known, the log only confirms it.
  (diagnosis) => (diagnosis.findings[0]?.change ? logsWithin(600)(diagnosis) : {}),
];

const withoutSteps = (jobs: JobView[]): JobView[] => jobs.map((job) => ({ ...job, steps: [] }));

const TO_MOST: Cut[] = [
  ({ changes, incidents }) => ({
    changes: { ...changes, jobs: withoutSteps(changes.jobs) },
    incidents: incidents?.map((each) => ({
      ...each,
      changes: { ...each.changes, jobs: withoutSteps(each.changes.jobs) },
    })),
  }),
  ({ changes: { jobs, env } }) => ({ changes: { jobs: jobs.slice(0, 1), env: env.slice(0, 1) } }),
  ({ incidents }) => ({
    incidents: incidents?.map((each) => ({
      ...each,
      changes: { jobs: each.changes.jobs.slice(0, 1), env: each.changes.env.slice(0, 1) },
    })),
  }),
  findingsWithin(3, 3, 200),
  ({ checks, incidents }) => ({
    checks: checks?.filter(({ status }) => status !== 'passing').slice(0, 2),
    incidents: incidents?.slice(0, 1),
  }),
  logsWithin(600),
  findingsWithin(2, 2, 120),
  ({ checks, incidents, evidence, notSeen }) => ({
    checks: checks && [],
    incidents: incidents && [],
    changes: { jobs: [], env: [] },
    notSeen: notSeen?.slice(0, 3),
    evidence: {
      ...evidence,
      detail: evidence.detail && MaskedText.parse(start(evidence.detail, 200)),
    },
  }),
  findingsWithin(1, 1, 60),
  logsWithin(240),
];

/** Leaves out what matters least, until the diagnosis is as small as an agent should have to read. */
export function fitted(diagnosis: Diagnosis): Diagnosis {
  const within =
    (bytes: number) =>
    (whole: Diagnosis, cut: Cut): Diagnosis =>
      sizeOf(whole) > bytes ? { ...whole, ...cut(whole) } : whole;
  return TO_MOST.reduce(within(MOST), TO_USUAL.reduce(within(USUAL), diagnosis));
}
