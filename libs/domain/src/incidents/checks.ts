import {
  type CheckChanges,
  type CheckSettings,
  isHostHeader,
  type NewCheck,
  Refusal,
} from '#contracts';

export const MAX_CHECKS_PER_APP = 20;

/** All that may be stored or shown of a check in the clear. */
export function settingsOf(check: NewCheck): CheckSettings {
  const { name, kind, url, intervalSeconds, timeoutSeconds, failuresToOpen, passesToClose } = check;
  return {
    name,
    kind,
    url,
    intervalSeconds,
    timeoutSeconds,
    failuresToOpen,
    passesToClose,
    ...(check.kind === 'threshold' && { query: check.query, threshold: check.threshold }),
    hasKeyword: check.kind === 'uptime' && check.keyword !== null,
    headerName: check.header?.name ?? null,
    hasHeaderValue: check.header !== null,
  };
}

/** What the mask must hide. A host name would be hidden in every URL of the app's log. */
export const secretsOf = (check: NewCheck): string[] =>
  [
    check.header && !isHostHeader(check.header) && check.header.value,
    check.kind === 'uptime' && check.keyword,
  ].filter((secret) => typeof secret === 'string');

export function changeCheck(check: NewCheck, changes: CheckChanges): NewCheck | Refusal {
  const foreign = Object.keys(changes).find((field) => !Object.hasOwn(check, field));
  if (foreign) {
    return new Refusal(
      'invalid-arguments',
      `${foreign}: A check of the kind ${check.kind} has none.`,
    );
  }
  return headerNeededAgain(check, changes) ?? { ...check, ...changes };
}

type Addressed = Pick<CheckChanges, 'url' | 'header'>;

/**
 * A new address needs the header again. Otherwise whoever may change it could have the secret sent
 * to their own server.
 */
export function headerNeededAgain(stored: Addressed, changes: Addressed): Refusal | undefined {
  const moves = changes.url !== undefined && changes.url !== stored.url;
  if (!moves || !stored.header || changes.header !== undefined) return undefined;
  return new Refusal(
    'invalid-arguments',
    'header: Must be given again with a new url: a stored secret never goes to a new address.',
  );
}
