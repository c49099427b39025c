/** One object of a snapshot: a workload, a ConfigMap, a Service, or a process. */
export interface SpecObject<Value = Record<string, unknown>> {
  /** The part of its manifest that decides how the app runs. */
  value: Value;
  /** What it takes, beside `value`, to make the object again. It is never compared or shown. */
  rest?: object;
  /** It does not exist. `value` is what it last had, so that its return shows what differs. */
  missing?: true;
  /** It no longer selects the app, or leads to it. */
  detached?: true;
  /** It is here only because the workload refers to it, so its coming and going is no change of its own. */
  implied?: true;
  /** Paths whose values are shown to nobody. */
  hidden?: string[];
  /** Paths whose values may name other apps, and so are shown to people only. */
  shared?: string[];
  /** Paths that only other apps use. They are left out. */
  foreign?: string[];
}

/** All that decides how an app runs, at one moment. It holds values in the clear, and is stored sealed. */
export interface Snapshot {
  /** By `kind/name`. */
  objects: Record<string, SpecObject>;
  /** Kinds that Belay has never been able to read. That it has none of them says nothing. */
  unread: string[];
  /** The image or the commit of the app itself. */
  artifact?: string;
}

export const kindOf = (object: string): string => object.split('/', 1)[0] ?? '';

export const nameIn = (object: string): string => object.slice(object.indexOf('/') + 1);

export const isAttached = (object: SpecObject<unknown> | undefined): boolean =>
  object !== undefined && !object.missing && !object.detached;

/** The objects of one kind, each with its name. The caller knows what that kind's value is. */
export const objectsOf = <Value>(
  snapshot: Snapshot | undefined,
  kind: string,
): (SpecObject<Value> & { name: string })[] =>
  Object.entries(snapshot?.objects ?? {})
    .filter(([object]) => kindOf(object) === kind)
    .map(([object, each]) => ({
      ...(each as SpecObject<Value>),
      name: object.slice(kind.length + 1),
    }));
