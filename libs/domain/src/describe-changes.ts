/**
 * For an audit row, such as `role: "reader" → "operator"; grant.apps: +app_2 -app_1`.
 *
 * @param after the fields to speak of. None may hold a secret
 */
export function describeChanges(before: object, after: object): string | undefined {
  return changesAt([], before, after).join('; ') || undefined;
}

function changesAt(path: string[], before: unknown, after: unknown): string[] {
  if (after === undefined || before === after) return [];
  const name = path.join('.');
  if (Array.isArray(after)) {
    const old: unknown[] = Array.isArray(before) ? before : [];
    const differences = [...onlyIn(after, old, '+'), ...onlyIn(old, after, '-')];
    return differences.length > 0 ? [`${name}: ${differences.join(' ')}`] : [];
  }
  if (typeof after === 'object' && after !== null) {
    const old = (before ?? {}) as Record<string, unknown>;
    return Object.entries(after).flatMap(([key, value]) =>
      changesAt([...path, key], old[key], value),
    );
  }
  const from = before === undefined ? '' : `${JSON.stringify(before)} → `;
  return [`${name}: ${from}${JSON.stringify(after)}`];
}

function onlyIn(items: unknown[], others: unknown[], sign: string): string[] {
  const known = new Set(others);
  return items.filter((item) => !known.has(item)).map((item) => `${sign}${String(item)}`);
}
