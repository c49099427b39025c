/** The API's limit for one sum, in minor units. */
const MAX_AMOUNT = 1e12;

export const isCurrency = (code: string): boolean =>
  Intl.supportedValuesOf('currency').includes(code);

const formatOf = (currency: string): Intl.NumberFormat =>
  new Intl.NumberFormat(undefined, { style: 'currency', currency });

/** How many of a currency's minor units make a whole one: 100 for EUR, 1 for JPY. */
const scaleOf = (currency: string): number =>
  10 ** (formatOf(currency).resolvedOptions().maximumFractionDigits ?? 0);

export const toWhole = (minor: number, currency: string): number => minor / scaleOf(currency);

export function toMinor(whole: number, currency: string): number {
  const minor = Math.round(whole * scaleOf(currency));
  if (minor > MAX_AMOUNT) throw new Error(`The most is ${money(MAX_AMOUNT, currency)}.`);
  if (toWhole(minor, currency) !== whole)
    throw new Error(`${currency} has fewer decimal places than that.`);
  return minor;
}

export const money = (minor: number, currency: string): string =>
  formatOf(currency).format(toWhole(minor, currency));
