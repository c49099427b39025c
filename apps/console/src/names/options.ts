import type { ComboboxItem } from '@mantine/core';
import { useQueries } from '@tanstack/react-query';
import { labelQuery, LOADING } from './lookup';

/** A picker shows the bare id of what is picked and not among its options, so those are added by name. */
export function useOptions(known: ComboboxItem[], picked: string[]): ComboboxItem[] {
  const others = picked.filter((id) => !known.some(({ value }) => value === id));
  const labels = useQueries({ queries: others.map(labelQuery) });
  return [
    ...others.map((value, index) => ({ value, label: (labels[index]?.data ?? LOADING).text })),
    ...known,
  ];
}
