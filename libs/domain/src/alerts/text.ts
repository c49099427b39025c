import { type AlertView, MaskedText, type WebhookAlert } from '#contracts';
import { clipped } from '../words.js';
import { MATCHING_LABELS } from './matching.js';

export type AlertWords = Omit<AlertView, 'fingerprint' | 'startsAt' | 'source'>;

const MOST_LABELS = 30;
/** More is read than is shown, so that the mask sees the whole of a secret that the cut goes through. */
const READ = { label: 1000, annotation: 4000 };
const SHOWN = { name: 100, label: 200, summary: 300, description: 1000 };

const FIRST_LABELS = ['alertname', 'severity', ...MATCHING_LABELS];
const ANNOTATIONS = ['summary', 'description', 'message', 'runbook_url'];

/** Cuts between two words, so that the mask is not given half of a token. */
function readable(text: string, most: number): string {
  const start = text.slice(0, most).toWellFormed().replaceAll('\0', '');
  if (text.length <= most) return start;
  return `${start.slice(0, Math.max(start.lastIndexOf(' '), start.lastIndexOf('\n'), 0))}…`;
}

/** What Belay reads of an alert. No alert is refused for its size, since its sender would not try again. */
export function trimmedAlert({
  labels,
  annotations,
  startsAt,
  ...rest
}: WebhookAlert): WebhookAlert {
  const names = [...new Set([...FIRST_LABELS, ...Object.keys(labels)])];
  const kept = (
    texts: Record<string, string>,
    keys: string[],
    most: number,
  ): Record<string, string> =>
    Object.fromEntries(
      keys
        .filter((key) => texts[key] && /^[\w./-]{1,100}$/.test(key))
        .slice(0, MOST_LABELS)
        .map((key) => [key, readable(texts[key] ?? '', most)]),
    );
  return {
    ...rest,
    startsAt: new Date(startsAt).toISOString(),
    labels: kept(labels, names, READ.label),
    annotations: kept(annotations ?? {}, ANNOTATIONS, READ.annotation),
  };
}

const fieldsOf = ({ labels, annotations }: WebhookAlert): string[] =>
  [...Object.entries(labels), ...Object.entries(annotations ?? {})].map(
    ([name, value]) => `${name}=${value}`,
  );

/** All of an alert's words as one text, for one pass of the mask. A name may show that its value is a secret. */
export const alertText = (alert: WebhookAlert): string => fieldsOf(alert).join('\n');

/** @param masked its `alertText`, which the mask leaves with as many lines as it had */
export function alertWords(alert: WebhookAlert, masked: MaskedText | undefined): AlertWords {
  const lines = masked?.split('\n') ?? [];
  const fields = fieldsOf(alert).map((field) => {
    const [name = '', ...value] = lines.splice(0, field.split('\n').length).join('\n').split('=');
    return [name, value.join('=')] as const;
  });
  const count = Object.keys(alert.labels).length;
  const labels = new Map(fields.slice(0, count));
  const annotations = new Map(fields.slice(count));
  return {
    name: oneLine(labels.get('alertname'), SHOWN.name) ?? MaskedText.parse('Unnamed alert'),
    severity: oneLine(labels.get('severity'), SHOWN.name),
    summary: oneLine(annotations.get('summary'), SHOWN.summary),
    description: shown(
      annotations.get('description') ?? annotations.get('message'),
      SHOWN.description,
    ),
    runbook: oneLine(annotations.get('runbook_url'), SHOWN.summary),
    labels: Object.fromEntries(
      [...labels].map(([name, value]) => [
        name,
        oneLine(value, SHOWN.label) ?? MaskedText.parse(''),
      ]),
    ),
  };
}

function shown(masked: string | undefined, most: number): MaskedText | null {
  const text = masked?.trim();
  if (!text) return null;
  return MaskedText.parse(clipped(text, most));
}

const oneLine = (masked: string | undefined, most: number): MaskedText | null =>
  shown(masked?.replace(/\s+/g, ' '), most);
