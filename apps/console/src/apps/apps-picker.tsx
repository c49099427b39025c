import { type ComboboxItem, MultiSelect, Select } from '@mantine/core';
import { useDebouncedValue } from '@mantine/hooks';
import { keepPreviousData, useQuery } from '@tanstack/react-query';
import { type ReactNode, useState } from 'react';
import { answer, api } from '../api/client';
import { useOptions } from '../names/options';
import { useFilter } from '../ui/filters';

export const PICKER = { searchable: true, limit: 50, nothingFoundMessage: 'Nothing found' };

interface Options {
  data: ComboboxItem[];
  error?: string;
  searchValue: string;
  onSearchChange: (typed: string) => void;
}

/** There may be thousands, so the API does the searching. */
function useAppOptions(picked: string[]): Options {
  const [typed, setTyped] = useState('');
  const [search] = useDebouncedValue(typed.trim() || undefined, 200);
  const found = useQuery({
    queryKey: ['app-options', search],
    queryFn: () => answer(api.GET('/apps', { params: { query: { search, limit: 20 } } })),
    placeholderData: keepPreviousData,
    refetchInterval: false,
  });
  const known = (found.data?.items ?? []).map(({ id, path }) => ({ value: id, label: path }));
  return {
    data: useOptions(known, picked),
    error: found.error?.message,
    searchValue: typed,
    onSearchChange: setTyped,
  };
}

interface Props {
  value: string[];
  onChange: (ids: string[]) => void;
}

export function AppsPicker({ value, onChange }: Props): ReactNode {
  const options = useAppOptions(value);
  return <MultiSelect {...PICKER} {...options} label="Apps" value={value} onChange={onChange} />;
}

/** A filter whose value is an app's id. */
export function AppFilter({ name }: { name: string }): ReactNode {
  const [value, setValue] = useFilter(name);
  const options = useAppOptions(value ? [value] : []);
  return (
    <Select
      {...PICKER}
      {...options}
      aria-label="App"
      placeholder="Any app"
      clearable
      clearButtonProps={{ 'aria-label': 'Any app' }}
      value={value ?? null}
      onChange={(id) => setValue(id ?? '')}
    />
  );
}
