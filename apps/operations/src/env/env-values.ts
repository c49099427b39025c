import { Injectable } from '@nestjs/common';
import type { Variable } from '#contracts';
import type { App } from '#domain';
import { type Secret, Vault } from '#secrets';
import { type Owned, type SecretValueRow, SecretValues } from '#store';

export interface NewValue {
  valueId: string;
  name: string;
  value: string;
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

  /** For the mask alone: secrets that the app can reach, and that are none of its variables. */
  remember({ id: appId, organizationId }: Owned, values: string[]): Promise<void> {
    return this.rows.addNew(
      // In one order, so that two replicas that insert the same rows cannot deadlock.
      [...new Set(values)].sort().map((value) => ({
        id: `val_${this.vault.sign([appId, value])}`,
        organizationId,
        appId,
        name: NAMELESS,
        byAgent: false,
        envVersion: 0,
        sealed: this.vault.seal(value, place(appId, NAMELESS)),
        plain: false,
      })),
    );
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
    return rows.map((row) => [row.id, { value: this.unseal(row), byAgent: row.byAgent }]);
  }

  /** Every value that the app has or had, the plain ones too. */
  async everySet(app: Owned): Promise<Set<string>> {
    return new Set((await this.rows.all(app)).map((row) => this.unseal(row)));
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
