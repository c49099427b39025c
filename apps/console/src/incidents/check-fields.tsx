import { Checkbox, PasswordInput, SimpleGrid, Textarea, TextInput } from '@mantine/core';
import type { ReactNode } from 'react';
import type { operations } from '../api/schema';
import type { Check } from '../api/types';
import type { Fields } from '../forms/fields';
import { HeaderFields, readHeader, secretNote } from '../forms/header-fields';
import { NumberField } from '../forms/number-field';

type Changes = NonNullable<
  operations['update_check']['requestBody']
>['content']['application/json'];

export const CHECK_KINDS: Record<Check['kind'], string> = {
  uptime: 'Uptime',
  threshold: 'Threshold',
};

const NUMBERS = [
  { name: 'intervalSeconds', label: 'Interval (s)', usual: 60, max: 86_400 },
  { name: 'timeoutSeconds', label: 'Timeout (s)', usual: 10, max: 30 },
  { name: 'failuresToOpen', label: 'Failures to open', usual: 3, max: 100 },
  { name: 'passesToClose', label: 'Passes to close', usual: 2, max: 100 },
] as const;

export function CheckFields({ kind, of }: { kind: Check['kind']; of?: Check }): ReactNode {
  return (
    <>
      <TextInput name="name" label="Name" defaultValue={of?.name} maxLength={100} required />
      <TextInput
        name="url"
        type="url"
        label={kind === 'uptime' ? 'URL' : "Prometheus's URL"}
        defaultValue={of?.url}
        required
      />
      {kind === 'uptime' ? (
        <>
          <PasswordInput
            name="keyword"
            label="Keyword"
            description={`The answer must hold it. ${secretNote(of?.hasKeyword)}`}
            autoComplete="new-password"
          />
          {of?.hasKeyword && <Checkbox name="noKeyword" label="Remove the keyword" />}
        </>
      ) : (
        <>
          <Textarea
            name="query"
            label="Query"
            defaultValue={of?.query}
            rows={3}
            spellCheck={false}
            required
          />
          <NumberField name="threshold" label="Fails above" defaultValue={of?.threshold} required />
        </>
      )}
      <SimpleGrid cols={2}>
        <HeaderFields storedName={of?.headerName} />
        {NUMBERS.map(({ name, label, usual, max }) => (
          <NumberField
            key={name}
            name={name}
            label={label}
            defaultValue={of?.[name] ?? usual}
            min={1}
            max={max}
            allowDecimal={false}
            required
          />
        ))}
      </SimpleGrid>
    </>
  );
}

/** What the fields show of a check. */
export const settingsOf = (check: Check): unknown[] => [
  [check.name, check.url, check.query, check.threshold, check.headerName, check.hasKeyword],
  NUMBERS.map(({ name }) => check[name]),
];

/** What both kinds have. */
export function readCommon(
  fields: Fields,
  of?: Check,
): Omit<Changes, 'keyword' | 'query' | 'threshold'> & Pick<Check, 'name' | 'url'> {
  return {
    ...Object.fromEntries(NUMBERS.map(({ name }) => [name, fields.number(name)])),
    name: fields.text('name'),
    url: fields.text('url'),
    header: readHeader(fields, of?.headerName),
  };
}

export const readUptime = (fields: Fields): Pick<Changes, 'keyword'> => ({
  keyword: fields.checked('noKeyword') ? null : fields.optional('keyword'),
});

export const readThreshold = (fields: Fields): { query: string; threshold: number } => ({
  query: fields.text('query'),
  threshold: fields.number('threshold') ?? 0,
});
