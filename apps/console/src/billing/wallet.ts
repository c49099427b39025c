import { useQuery, type UseQueryResult } from '@tanstack/react-query';
import { answer, api } from '../api/client';
import type { Wallet } from '../api/types';
import { isCurrency } from './money';

export const useWallet = (): UseQueryResult<Wallet> =>
  useQuery({ queryKey: ['wallet'], queryFn: () => answer(api.GET('/wallet')) });

/** What is owed, or else what the apps are billed in, or else what the wallet holds. */
export const usualCurrency = ({ missing, currencies, balances }: Wallet): string =>
  missing[0]?.currency ??
  currencies[0] ??
  balances.map(({ currency }) => currency).find(isCurrency) ??
  'USD';
