import { upperFirst } from '@mantine/hooks';
import type { Problem } from './types';

/** The label that a page gives the field of this name, if it has one. */
export type LabelOf = (name: string) => string | undefined;

/** A refusal's sentence, with fields called as people see them: `runtime.healthPath` is "Health path". */
export function problemInWords({ fields, detail }: Problem, labelOf?: LabelOf): string {
  const sentences = fields?.map(({ path, message }) => {
    const name = path.split('.').findLast((key) => /\D/.test(key));
    if (!name) return `${message}.`;
    const label =
      labelOf?.(name) ??
      upperFirst(name.replace(/(?<=[a-z])[A-Z]/g, (capital) => ` ${capital.toLowerCase()}`));
    return `${label}: ${message}.`;
  });
  return sentences ? [...new Set(sentences)].join(' ') : detail;
}
