import { Refusal } from '#contracts';

const CURRENCIES = Intl.supportedValuesOf('currency');

/** @param inUse version 0.1.0 took any three letters, and an app that is billed in those still works */
export function currencyRefusal(currency: string, inUse: string[]): Refusal | undefined {
  if (CURRENCIES.includes(currency) || inUse.includes(currency)) return undefined;
  const message = `${currency} is not a currency. Use an ISO 4217 code, such as EUR.`;
  return new Refusal('invalid-arguments', message);
}
