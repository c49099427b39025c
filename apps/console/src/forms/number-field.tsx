import { TextInput, type TextInputProps } from '@mantine/core';
import { type ReactNode, useState } from 'react';
import { readNumber, writeNumber } from './numbers';

interface Bounds {
  min?: number;
  max?: number;
  allowDecimal?: boolean;
}

type Props = Bounds &
  Omit<TextInputProps, keyof Bounds | 'defaultValue' | 'value' | 'onChange'> & {
    defaultValue?: number;
  };

function problemWith(text: string, { min, max, allowDecimal = true }: Bounds): string {
  if (text === '') return '';
  const value = readNumber(text);
  if (!allowDecimal && !Number.isInteger(value)) return 'Write a whole number.';
  if (value === undefined) return `Write a number, such as ${writeNumber(12_345.5)}.`;
  if (min !== undefined && value < min) return `Write ${writeNumber(min)} or more.`;
  if (max !== undefined && value > max) return `Write ${writeNumber(max)} or less.`;
  return '';
}

/** It never changes what was typed, as a field does that drops keys or clamps: it refuses. */
export function NumberField({ min, max, allowDecimal, defaultValue, ...field }: Props): ReactNode {
  const [problem, setProblem] = useState('');
  return (
    <TextInput
      // A phone's number keys have no minus.
      inputMode={min === undefined || min < 0 ? undefined : 'decimal'}
      autoComplete="off"
      defaultValue={
        defaultValue === undefined ? '' : writeNumber(defaultValue, { useGrouping: false })
      }
      error={problem || undefined}
      {...field}
      onChange={({ currentTarget }) => {
        currentTarget.setCustomValidity(
          problemWith(currentTarget.value, { min, max, allowDecimal }),
        );
        setProblem('');
      }}
      onInvalid={({ currentTarget }) => setProblem(currentTarget.validationMessage)}
    />
  );
}
