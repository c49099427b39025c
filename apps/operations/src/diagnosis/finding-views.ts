import { Injectable } from '@nestjs/common';
import { type ChangeView, type inspectApp, type OutputOf, Refusal } from '#contracts';
import { type App, FINDING_WORDS, type RawFinding, type Scope, type Suspect } from '#domain';
import { Changes } from '#store';
import type { MaskOf } from '../logs/evidence.js';
import { ChangeViews } from '../timeline/change-views.js';
import { shortened } from '../timeline/shown-differences.js';
import type { Report } from './examiner.js';
import type { Traced } from './investigation.js';
import { Remedies } from './remedies.js';

const DIFFERENCES_SHOWN = 6;
const OUTSIDE_GRANT = 'Something outside your grant that this app depends on is down.';

type FindingView = OutputOf<typeof inspectApp>['findings'][number];

/** Puts a finding into words that this caller may read. */
@Injectable()
export class FindingViews {
  constructor(
    private readonly changes: Changes,
    private readonly views: ChangeViews,
    private readonly remedies: Remedies,
  ) {}

  async of(
    app: App,
    traced: Traced,
    report: Report,
    scope: Scope,
    maskOf: MaskOf,
  ): Promise<FindingView> {
    if (traced.anonymous)
      return { cause: 'dependency-down', evidence: OUTSIDE_GRANT, remedies: [] };
    const { cause, chain = [], root } = traced;
    const atFault = chain.at(-1)?.found;
    const [subject, finding] = [atFault?.app ?? app, root?.finding ?? traced];
    const statement = [wayInWords(traced), finding.statement].filter(Boolean).join(' ');
    const [quotes, change, remedies] = await Promise.all([
      quotesOf(subject, finding, maskOf),
      finding.suspect && this.change(finding.suspect, scope),
      this.remedies.for(subject, finding, scope, atFault ? root?.report : report),
    ]);
    const evidence = [statement, ...quotes.map((quote) => `> ${quote}`)].filter(Boolean).join('\n');
    return { cause, evidence, app: atFault?.path, change, remedies };
  }

  private async change(
    { change: { appId, id }, differences }: Suspect,
    scope: Scope,
  ): Promise<ChangeView | undefined> {
    const { items } = await this.changes.list(scope, { appId, id, limit: 1 });
    return (await this.views.of(items, scope, { most: DIFFERENCES_SHOWN, first: differences }))[0];
  }
}

async function quotesOf(
  app: App,
  { quotes = [], settings = [] }: RawFinding,
  maskOf: MaskOf,
): Promise<string[]> {
  if (![...quotes, ...settings].some(Boolean)) return [];
  const mask = await maskOf(app);
  if (mask instanceof Refusal) return [mask.message];
  const masked = await Promise.all([
    ...settings.map((text) => mask.text(text, { isSettings: true })),
    ...quotes.filter(Boolean).map((text) => mask.text(text)),
  ]);
  // On one line, so that nothing that is quoted can pass for Belay's own words.
  return masked.map((text) => shortened(text.replace(/\s+/g, ' ').trim()));
}

function wayInWords({ chain = [], root }: Traced): string | undefined {
  const [first, ...further] = chain;
  if (!first) return undefined;
  const way = [
    `It depends on ${first.found.path} (by ${first.namedIn})`,
    ...further.map(({ found }) => `which depends on ${found.path}`),
  ];
  const said = `${way.join(', ')}.`;
  if (!root) return `${said} That shows no fault, but changed just before the trouble began.`;
  const { cause } = root.finding;
  return cause === 'stopped'
    ? said
    : `${said} In ${chain.at(-1)?.found.app.name}, ${FINDING_WORDS[cause]}.`;
}
