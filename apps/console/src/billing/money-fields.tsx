import { SimpleGrid, TextInput } from '@mantine/core';
import type { ReactNode } from 'react';
import type { Fields } from '../forms/fields';
import { NumberField } from '../forms/number-field';
import { isCurrency, toMinor, toWhole } from './money';

interface Props {
  label: string;
  /** In minor units. */
  amount?: number;
  currency: string;
}

/** People type whole units, and the API takes minor ones. */
export function MoneyFields({ label, amount, currency }: Props): ReactNode {
  return (
    <SimpleGrid cols={2}>
      <NumberField
        name="amount"
        label={label}
        defaultValue={amount === undefined ? undefined : toWhole(amount, currency)}
        min={0}
        required
      />
      <TextInput
        name="currency"
        label="Currency"
        defaultValue={currency}
        pattern="[A-Za-z]{3}"
        title="Three letters, such as EUR"
        required
      />
    </SimpleGrid>
  );
}

/** @param inUse the apps' own currencies, which may be made-up ones from an earlier version */
export function readMoney(fields: Fields, inUse: string[]): { amount: number; currency: string } {
  const currency = fields.text('currency').toUpperCase();
  if (!isCurrency(currency) && !inUse.includes(currency))
    throw new Error(`${currency} is not a currency. Use its three letters, such as EUR.`);
  return { amount: toMinor(fields.number('amount') ?? 0, currency), currency };
}
