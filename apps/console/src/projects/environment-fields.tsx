import { Checkbox, TextInput } from '@mantine/core';
import type { ReactNode } from 'react';
import type { Environment } from '../api/types';
import type { Fields } from '../forms/fields';
import { NumberField } from '../forms/number-field';
import { NEW_ENVIRONMENT } from './projects';

export const ON_RENAMING =
  "A new name changes its apps' paths. Grants, rules and alert sources follow. Change it yourself in belay.yaml, scripts and alerts' labels.";

export function EnvironmentFields({ of }: { of?: Environment }): ReactNode {
  const { healthIncidents, openPlans } = of ?? NEW_ENVIRONMENT;
  return (
    <>
      <TextInput
        name="name"
        label="Name"
        description={of && ON_RENAMING}
        placeholder="production"
        defaultValue={of?.name}
        maxLength={63}
        required
        data-autofocus
      />
      <Checkbox
        name="protected"
        label="Protected"
        description="Agents can read its apps, but not change them."
        defaultChecked={of?.protected}
      />
      <Checkbox
        name="healthIncidents"
        label="Health incidents"
        description="An app that goes down while it should run opens an incident."
        defaultChecked={healthIncidents}
      />
      <NumberField
        name="openPlans"
        label="Open plans"
        description="How many plans may wait for a person at once. With 1, a new plan replaces the open one. With more, it replaces only the same connection's plans for the same apps."
        defaultValue={openPlans}
        min={1}
        max={100}
        allowDecimal={false}
        required
      />
    </>
  );
}

export const readEnvironment = (
  fields: Fields,
): Pick<Environment, 'name' | 'protected' | 'healthIncidents' | 'openPlans'> => ({
  name: fields.text('name'),
  protected: fields.checked('protected'),
  healthIncidents: fields.checked('healthIncidents'),
  openPlans: fields.number('openPlans') ?? NEW_ENVIRONMENT.openPlans,
});
