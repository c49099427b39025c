import { TextInput } from '@mantine/core';
import { type ReactNode, useState } from 'react';
import { answer, api } from '../api/client';
import type { Wallet } from '../api/types';
import { DialogButton } from '../forms/form-dialog';
import { announce } from '../forms/use-action';
import { money } from './money';
import { MoneyFields, readMoney } from './money-fields';
import { usualCurrency } from './wallet';

export function TopUp({ wallet }: { wallet: Wallet }): ReactNode {
  return (
    <DialogButton
      label="Top up"
      button={{ variant: 'filled' }}
      title="Top the wallet up"
      submit="Top up"
      confirm={(fields) => {
        const { amount, currency } = readMoney(fields, wallet.currencies);
        if (amount === 0) throw new Error(`The least is ${money(1, currency)}.`);
        const isUnused = wallet.currencies.length > 0 && !wallet.currencies.includes(currency);
        return (
          <>
            Add <strong>{money(amount, currency)}</strong>? A top-up cannot be taken back.
            {isUnused && ` No app is billed in ${currency}, and the wallet converts nothing.`}
          </>
        );
      }}
      send={(fields) =>
        answer(
          api.POST('/wallet/top-ups', {
            body: { ...readMoney(fields, wallet.currencies), reference: fields.text('reference') },
          }),
        )
      }
      onDone={({ repeat }) =>
        announce(repeat ? 'That reference was credited before. Nothing was added.' : 'Topped up.')
      }
    >
      <MoneyFields label="Amount" currency={usualCurrency(wallet)} />
      <ReferenceField />
    </DialogButton>
  );
}

/** Made when the dialog opens, so that sending it again credits nothing twice. */
function ReferenceField(): ReactNode {
  const [suggested] = useState(() => `console-${new Date().toISOString()}`);
  return (
    <TextInput
      name="reference"
      label="Reference"
      description="Such as the payment's id. Each is credited once."
      defaultValue={suggested}
      maxLength={255}
      required
    />
  );
}
