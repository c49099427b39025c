import { Injectable } from '@nestjs/common';
import type { Variable } from '#contracts';
import type { App } from '#domain';
import { type Secret, Vault } from '#secrets';
import { MARKABLE, type Owned, type SecretValueRow, SecretValues } from '#store';

export interface NewValue {
  valueId: string;
  name: string;
  value: string;
}

/** A value that an app can reach, and that is none of its own variables. */
export interface ReachableValue {
  value: string;
  /** The variable that it becomes, or else its key. */
  name?: string;
  /** The value comes from no Secret, so it is shown if a person marks its name plain. */
  markable?: true;
}

const NAMELESS = '';

const place = (appId: string, name: string): string[] => ['env', appId, name];

/** The only place where env values are sealed and opened. */
@Injectable()
export class EnvValues {
  constructor(
    private readonly rows: SecretValues,
    private readonly vault: Vault,
  ) {}

  /** @param app as the change left it */
  async store(app: App, values: NewValue[], byAgent: boolean): Promise<void> {
    const { id: appId, organizationId, env } = app;
    await this.rows.add(
      values.map(({ valueId: id, name, value }) => ({
        id,
        organizationId,
        appId,
        name,
        byAgent,
        envVersion: env.version,
        sealed: this.vault.seal(value, place(appId, name)),
        plain: env.plain.includes(name),
      })),
    );
  }

  /** Secrets that an app keeps beside its env vars: none is plain, whatever its name. */
  storeBeside(app: App, values: NewValue[]): Promise<void> {
    return this.store({ ...app, env: { ...app.env, plain: [] } }, values, false);
  }

  /** For the mask alone. */
  remember(app: Owned & Partial<Pick<App, 'env'>>, values: ReachableValue[]): Promise<void> {
    const { id: appId, organizationId, env } = app;
    const rows = values.map(({ value, name = NAMELESS, markable }) => ({
      id: this.idOf(app, { value, name, markable }),
      organizationId,
      appId,
      name,
      byAgent: false,
      envVersion: 0,
      sealed: this.vault.seal(value, place(appId, name)),
      plain: Boolean(markable && env?.plain.includes(name)),
    }));
    // In one order, so that two replicas that insert the same rows cannot deadlock.
    return this.rows.addNew(rows.sort((one, other) => (one.id < other.id ? -1 : 1)));
  }

  /** Only the value that the person saw becomes plain: the ones before it were secrets. */
  async markPlain(app: App, name: string): Promise<void> {
    const variable = app.env.variables[name];
    if (!variable) return this.rows.markMarkablePlain(app, name);
    // The mask may have learnt it from the runtime before it was in the record.
    const { [name]: value = '' } = await this.open(app, { [name]: variable });
    await this.rows.markPlain(app, [
      variable.valueId,
      this.idOf(app, { value, name, markable: true }),
    ]);
  }

  async open(app: Owned, variables: Record<string, Variable>): Promise<Record<string, string>> {
    const rows = await this.find(
      app,
      Object.values(variables).map(({ valueId }) => valueId),
    );
    return Object.fromEntries(rows.map((row) => [row.name, this.unseal(row)]));
  }

  /** For the mask, by id. */
  async secrets(app: Owned, ids: string[]): Promise<[string, Secret][]> {
    const rows = await this.find(app, ids);
    return rows.map((row) => [
      row.id,
      { value: this.unseal(row), name: row.name, byAgent: row.byAgent },
    ]);
  }

  /** The app's variables, but for those whose values an agent has set. */
  async notByAgents(app: App): Promise<{ name: string; value: string }[]> {
    const ids = Object.values(app.env.variables).map(({ valueId }) => valueId);
    const rows = await this.find(app, ids);
    return rows.flatMap((row) => (row.byAgent ? [] : { name: row.name, value: this.unseal(row) }));
  }

  /** Every value that the app has or had, the plain ones too. */
  async everySet(app: Owned): Promise<Set<string>> {
    return new Set((await this.rows.all(app)).map((row) => this.unseal(row)));
  }

  private idOf({ id }: Owned, { value, name, markable }: ReachableValue): string {
    return (markable ? MARKABLE : 'val_') + this.vault.sign(name ? [id, value, name] : [id, value]);
  }

  private async find(app: Owned, ids: string[]): Promise<SecretValueRow[]> {
    const rows = await this.rows.find(app, ids);
    if (rows.length < ids.length) throw new Error(`Some of ${app.id}'s sealed values are missing`);
    return rows;
  }

  private unseal({ sealed, appId, name }: SecretValueRow): string {
    return this.vault.open(sealed, place(appId, name));
  }
}
