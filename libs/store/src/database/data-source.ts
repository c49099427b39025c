import { DataSource, DefaultNamingStrategy } from 'typeorm';
import { AlertSourceRow } from '../alerts/alert-source-row.js';
import { EventRow } from '../events/event-row.js';
import { KeyRow } from '../keys/key-row.js';
import { AdoptionRuleRow } from '../kubernetes/adoption-rule-row.js';
import {
  IdentityRow,
  InvitationRow,
  MemberRow,
  OrganizationRow,
  PasswordResetRow,
  SessionRow,
  UserRow,
} from '../members/rows.js';
import { Initial1798200000000 } from '../migrations/1798200000000-initial.js';
import { Workloads1798230000000 } from '../migrations/1798230000000-workloads.js';
import { PlansAndPreviews1798235000000 } from '../migrations/1798235000000-plans-and-previews.js';
import { Models1798240000000 } from '../migrations/1798240000000-models.js';
import { Billing1798241000000 } from '../migrations/1798241000000-billing.js';
import { Incidents1798242000000 } from '../migrations/1798242000000-incidents.js';
import { KeyRotation1798250000000 } from '../migrations/1798250000000-key-rotation.js';
import { ForgetRevealedValues1798260000000 } from '../migrations/1798260000000-forget-revealed-values.js';
import { KeyGuards1798261000000 } from '../migrations/1798261000000-key-guards.js';
import { SessionRemovals1798262000000 } from '../migrations/1798262000000-session-removals.js';
import { StateVersions1798263000000 } from '../migrations/1798263000000-state-versions.js';
import { Timeline1798270000000 } from '../migrations/1798270000000-timeline.js';
import { Repairs1798280000000 } from '../migrations/1798280000000-repairs.js';
import { Overrides1798290000000 } from '../migrations/1798290000000-overrides.js';
import { OnCall1798300000000 } from '../migrations/1798300000000-on-call.js';
import { AdoptionRules1798305000000 } from '../migrations/1798305000000-adoption-rules.js';
import { SingleSignOn1798310000000 } from '../migrations/1798310000000-single-sign-on.js';
import { DeliveryStatus1798322000000 } from '../migrations/1798322000000-delivery-status.js';
import { ModelRow } from '../models/model-row.js';
import { ChannelRow, DeliveryRow } from '../notifications/rows.js';
import { EnvironmentRow, ProjectRow } from '../projects/rows.js';
import { SecretValueRow } from '../env/secret-value-row.js';

export const MIGRATIONS = [
  Initial1798200000000,
  Workloads1798230000000,
  PlansAndPreviews1798235000000,
  Models1798240000000,
  Billing1798241000000,
  Incidents1798242000000,
  KeyRotation1798250000000,
  ForgetRevealedValues1798260000000,
  KeyGuards1798261000000,
  SessionRemovals1798262000000,
  StateVersions1798263000000,
  Timeline1798270000000,
  Repairs1798280000000,
  Overrides1798290000000,
  OnCall1798300000000,
  AdoptionRules1798305000000,
  SingleSignOn1798310000000,
  DeliveryStatus1798322000000,
];

const ENTITIES = [
  AdoptionRuleRow,
  AlertSourceRow,
  ChannelRow,
  DeliveryRow,
  EnvironmentRow,
  EventRow,
  IdentityRow,
  InvitationRow,
  KeyRow,
  MemberRow,
  ModelRow,
  OrganizationRow,
  PasswordResetRow,
  ProjectRow,
  SecretValueRow,
  SessionRow,
  UserRow,
];

class SnakeCase extends DefaultNamingStrategy {
  override columnName(property: string): string {
    return property.replace(/[A-Z]/g, (letter) => `_${letter.toLowerCase()}`);
  }
}

/** TypeORM over a pool that is already made, which is all that the two databases differ in. */
export function dataSourceOver(pool: object, schema?: string): Promise<DataSource> {
  return new DataSource({
    type: 'postgres',
    driver: {
      Pool: function Pool() {
        return pool;
      },
    },
    schema,
    entities: ENTITIES,
    migrations: MIGRATIONS,
    namingStrategy: new SnakeCase(),
    installExtensions: false,
  }).initialize();
}
