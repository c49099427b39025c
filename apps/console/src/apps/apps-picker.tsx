import { MultiSelect } from '@mantine/core';
import { useDebouncedValue } from '@mantine/hooks';
import { keepPreviousData, useQueries, useQuery } from '@tanstack/react-query';
import { type ReactNode, useState } from 'react';
import { answer, api } from '../api/client';
import { appPathQuery } from './find-app';

export const PICKER = { searchable: true, limit: 50, nothingFoundMessage: 'Nothing found' };

interface Props {
  value: string[];
  onChange: (ids: string[]) => void;
}

/** There may be thousands, so the API does the searching. */
export function AppsPicker({ value, onChange }: Props): ReactNode {
  const [typed, setTyped] = useState('');
  const [search] = useDebouncedValue(typed.trim() || undefined, 200);
  const found = useQuery({
    queryKey: ['app-options', search],
    queryFn: () => answer(api.GET('/apps', { params: { query: { search, limit: 20 } } })),
    placeholderData: keepPreviousData,
    refetchInterval: false,
  });
  const pickedPaths = useQueries({ queries: value.map(appPathQuery) });
  const labels = new Map([
    ...value.map((id, index) => [id, pickedPaths[index]?.data ?? id] as const),
    ...(found.data?.items ?? []).map(({ id, path }) => [id, path] as const),
  ]);
  const data = [...labels].map(([id, label]) => ({ value: id, label }));
  return (
    <MultiSelect
      {...PICKER}
      label="Apps"
      error={found.error?.message}
      data={data}
      value={value}
      onChange={onChange}
      searchValue={typed}
      onSearchChange={setTyped}
    />
  );
}
