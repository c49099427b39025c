import { Checkbox, Text, TextInput } from '@mantine/core';
import type { ReactNode } from 'react';
import { api, byId } from '../api/client';
import type { App, Billing } from '../api/types';
import { editedApp } from '../apps/find-app';
import { EditButton } from '../forms/editing';
import type { Fields } from '../forms/fields';
import { DialogButton } from '../forms/form-dialog';
import { useSession } from '../session/session';
import { Facts } from '../ui/facts';
import { Loaded } from '../ui/loaded';
import { Panel } from '../ui/panel';
import { fullTime } from '../ui/time';
import { billingQuestion, type Terms } from './billing-question';
import { money } from './money';
import { MoneyFields, readMoney } from './money-fields';
import { usualCurrency, useWallet } from './wallet';

/** Shows nothing for an app without billing. */
export function BillingPanel({ app }: { app: App }): ReactNode {
  const { billing, state } = app;
  if (!billing) return null;
  const { plan, monthlyPrice, currency, periodEnd, autoRenew } = billing;
  return (
    <Panel title="Billing" description={NOTES[state]} padded>
      <Facts
        of={{
          Plan: plan,
          Price: monthlyPrice > 0 ? `${money(monthlyPrice, currency)} a month` : 'No charge',
          'Period ends': periodEnd
            ? fullTime(periodEnd)
            : 'It has no period, so nothing is charged',
          Then: periodEnd && (autoRenew ? 'It renews from the wallet' : 'It expires'),
        }}
      />
    </Panel>
  );
}

const NOTES: Partial<Record<App['state'], string>> = {
  stopped: 'A stopped app is not charged: a start moves the end on.',
  unpaid: 'It starts by itself once an owner tops the wallet up.',
  expired: 'Only a person can start it, which buys one month.',
};

export function BillingSettings({ app }: { app: App }): ReactNode {
  if (useSession().organization.role !== 'owner') return null;
  const { id, name, billing } = app;
  const save = (changes: Partial<Billing> | null): Promise<unknown> =>
    api.PATCH('/apps/{id}', { ...byId(id), body: { billing: changes } });

  const remove = billing && (
    <DialogButton
      label="Remove billing"
      title={`Remove billing from ${name}`}
      submit="Remove billing"
      danger
      send={() => save(null)}
    >
      <Text>Nothing more is charged, and nothing is paid back. An unpaid app starts again.</Text>
    </DialogButton>
  );
  return (
    <Panel
      title="Billing"
      padded
      actions={
        <>
          {remove}
          <EditButton
            edits={editedApp(app, (each) => ({ ...each.billing, periodEnd: undefined }))}
            label={billing ? 'Change billing' : 'Set up billing'}
            title={`Billing of ${name}`}
            submit="Save"
            confirm={(fields) => billingQuestion(app, readTerms(fields, billing))}
            send={(fields) => save(readTerms(fields, billing))}
          >
            <BillingFields of={billing} />
          </EditButton>
        </>
      }
    >
      <Text>
        {billing
          ? `On the plan ${billing.plan}, at ${money(billing.monthlyPrice, billing.currency)} a month.`
          : "For hosting apps for others, or charging back: the organization's wallet pays for each month."}
      </Text>
    </Panel>
  );
}

function readTerms(fields: Fields, old?: Billing): Terms {
  const { amount: monthlyPrice, currency } = readMoney(fields, old ? [old.currency] : []);
  const end = fields.optional('periodEnd');
  return {
    plan: fields.text('plan'),
    monthlyPrice,
    currency,
    autoRenew: fields.checked('autoRenew'),
    periodEnd: end && new Date(end).toISOString(),
  };
}

function BillingFields({ of }: { of?: Billing }): ReactNode {
  // The end is never filled in: a renewal or a start may move it while the dialog is open.
  const ifEmpty = of?.periodEnd
    ? `Empty keeps ${fullTime(of.periodEnd)}.`
    : 'Without one, nothing is charged.';
  return (
    <Loaded query={useWallet()}>
      {(wallet) => (
        <>
          <TextInput name="plan" label="Plan" defaultValue={of?.plan} maxLength={100} required />
          <MoneyFields
            label="Monthly price"
            amount={of?.monthlyPrice}
            currency={of?.currency ?? usualCurrency(wallet)}
          />
          <TextInput
            name="periodEnd"
            type="datetime-local"
            label="Period ends"
            description={`${ifEmpty} Every month since a time in the past is charged, once.`}
          />
          <Checkbox
            name="autoRenew"
            label="Renew from the wallet"
            description="Or else the app stops when its period ends."
            defaultChecked={of?.autoRenew ?? true}
          />
        </>
      )}
    </Loaded>
  );
}
