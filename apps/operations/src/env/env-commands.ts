import { Injectable } from '@nestjs/common';
import {
  type AppEvent,
  attachDatabase,
  detachDatabase,
  type InputOf,
  markEnvVar,
  newNameRefusal,
  notFound,
  Refusal,
  revealEnvVar,
  setEnvVars,
  undoEnvChange,
} from '#contracts';
import {
  type App,
  countRefusal,
  decideEnvChange,
  decideMark,
  decideUndo,
  guardRefusal,
  mayBeContested,
  namesContested,
  namesSuppliedBy,
  type Scope,
  untriedObjection,
} from '#domain';
import { Vault } from '#secrets';
import { Apps, EnvChanges, SecretValues } from '#store';
import type { Execution, LockedApp } from '../execution/execution.js';
import { type Answer, Command, PreparedCommand } from '../execution/handlers.js';
import { Runtimes } from '../runtimes/runtimes.js';
import { Histories } from '../timeline/histories.js';
import { prepareValues } from './assignments.js';
import { EnvValues } from './env-values.js';

type Edit = Omit<InputOf<typeof setEnvVars>, 'app'> & { database?: string };
type Changed = Answer<typeof setEnvVars>;
type Changing = Promise<(execution: Execution) => Changed>;

@Injectable()
export class EnvCommands {
  constructor(
    private readonly apps: Apps,
    private readonly runtimes: Runtimes,
    private readonly values: EnvValues,
    private readonly sealed: SecretValues,
    private readonly changes: EnvChanges,
    private readonly histories: Histories,
    private readonly vault: Vault,
  ) {}

  @PreparedCommand(setEnvVars)
  set({ app, ...edit }: InputOf<typeof setEnvVars>, scope: Scope): Changing {
    return this.onLocked(app, scope, (locked, execution) => this.change(locked, edit, execution));
  }

  /** Attaching again replaces what the database supplies. */
  @PreparedCommand(attachDatabase)
  attach(
    { app, name: database, variables: set }: InputOf<typeof attachDatabase>,
    scope: Scope,
  ): Changing {
    return this.onLocked(app, scope, (locked, execution) => {
      const supplied = namesSuppliedBy(locked.stream.state, database);
      const misleading = supplied.length === 0 && newNameRefusal(database);
      if (misleading) return Promise.resolve(misleading);
      const remove = supplied.filter((old) => !set.some(({ name }) => name === old));
      return this.change(locked, { set, remove, database }, execution);
    });
  }

  @PreparedCommand(detachDatabase)
  detach({ app, name: database }: InputOf<typeof detachDatabase>, scope: Scope): Changing {
    return this.onLocked(app, scope, async (locked, execution) => {
      const remove = namesSuppliedBy(locked.stream.state, database);
      if (remove.length === 0) return notFound('database');
      return this.change(locked, { set: [], remove, database }, execution);
    });
  }

  @PreparedCommand(undoEnvChange)
  undo({ app: ref, envVersion }: InputOf<typeof undoEnvChange>, scope: Scope): Changing {
    return this.onLocked(ref, scope, async ({ stream, request }, execution) => {
      const history = await this.changes.history(stream.state, envVersion);
      const decision = decideUndo(stream.state, { ...request, history, envVersion });
      if (decision instanceof Refusal) return decision;
      execution.append(stream, decision.events);
      return decision.outcome;
    });
  }

  @Command(markEnvVar)
  async mark(
    { app, ...mark }: InputOf<typeof markEnvVar>,
    execution: Execution,
  ): Answer<typeof markEnvVar> {
    const locked = await execution.lockApp(app);
    if (locked instanceof Refusal) return locked;
    const events = decideMark(locked.stream.state, mark);
    if (events instanceof Refusal) return events;
    if (mark.plain && (await this.holdsSecret(locked.stream.state, mark.name))) {
      // The name may be plain already: an undo can have brought a secret value back under it.
      const refusal = guardRefusal(execution.principal, `mark ${mark.name} plain`);
      if (refusal) return refusal;
    }
    execution.append(locked.stream, events);
    execution.write(() => this.markValues(locked.stream.state, events));
    return {};
  }

  /** A command, though it changes nothing, so that no value is shown without its audit row. */
  @Command(revealEnvVar)
  async reveal(
    { app: ref, name }: InputOf<typeof revealEnvVar>,
    execution: Execution,
  ): Answer<typeof revealEnvVar> {
    const locked = await execution.lockApp(ref);
    if (locked instanceof Refusal) return locked;
    const app = locked.stream.state;
    const variable = Object.hasOwn(app.env.variables, name) && app.env.variables[name];
    if (!variable) return notFound('variable');
    execution.target = `${app.id}/${name}`;
    const { [name]: value = '' } = await this.values.open(app, { [name]: variable });
    return { name, value };
  }

  /** Whether a sync can be paused is asked of the cluster first, with no transaction open. */
  private async onLocked(
    ref: string,
    scope: Scope,
    decide: (locked: LockedApp, execution: Execution) => Changed,
  ): Changing {
    const found = await this.apps.find(scope, ref);
    const known =
      found instanceof Refusal
        ? {}
        : {
            pause: await this.runtimes.of(found.app).describePause?.(found.app),
            objection: untriedObjection(found, 'env'),
          };
    return async (execution) => {
      const locked = await execution.lockApp(ref);
      if (locked instanceof Refusal) return locked;
      return decide({ ...locked, request: { ...locked.request, ...known } }, execution);
    };
  }

  private async change({ stream, request }: LockedApp, edit: Edit, execution: Execution): Changed {
    const tooMany = countRefusal(edit.set);
    if (tooMany) return tooMany;
    const { values, set } = prepareValues(edit.set);
    const decision = decideEnvChange(stream.state, {
      ...request,
      set,
      remove: edit.remove,
      database: edit.database,
      fingerprint: this.fingerprint(stream.state, edit),
      objection: (await this.contested(stream.state, edit)) ?? request.objection,
    });
    if (decision instanceof Refusal) return decision;

    const { events, outcome } = decision;
    execution.append(stream, events);
    if (events.length > 0) {
      const byAgent = execution.principal.type === 'agent';
      execution.write(() => this.values.store(stream.state, values, byAgent));
      execution.write(() => this.markValues(stream.state, events));
    }
    return outcome;
  }

  private async contested(app: App, { set, remove }: Edit): Promise<Refusal | undefined> {
    if (!mayBeContested(app, Date.now())) return undefined;
    return namesContested(await this.histories.of(app), [
      ...set.map(({ name }) => name),
      ...remove,
    ]);
  }

  private async holdsSecret(app: App, name: string): Promise<boolean> {
    const variable = app.env.variables[name];
    return variable !== undefined && !(await this.sealed.isPlain(app, variable.valueId));
  }

  /** Equal for the same names and values, in any order. */
  private fingerprint(app: App, { set, remove }: Edit): string {
    const pairs = set.map(({ name, value }) => JSON.stringify([name, value]));
    return this.vault.sign([app.id, pairs.sort(), remove.toSorted()]);
  }

  private async markValues(app: App, events: AppEvent[]): Promise<void> {
    for (const event of events) {
      if (event.type !== 'env.marked' || event.plain === undefined) continue;
      if (event.plain) await this.values.markPlain(app, event.name);
      else await this.sealed.markSecret(app, event.name);
    }
  }
}
