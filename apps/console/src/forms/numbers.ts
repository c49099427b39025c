import { NumberParser } from '@internationalized/number';

const { locale } = new Intl.NumberFormat().resolvedOptions();
const parser = new NumberParser(locale);

/** As the browser's language writes it, with every decimal place. */
export const writeNumber = (value: number, options?: Intl.NumberFormatOptions): string =>
  value.toLocaleString(locale, { maximumFractionDigits: 20, ...options });

/** Undefined unless it is a number as the browser's language writes it, with or without groups. */
export function readNumber(typed: string): number | undefined {
  // NFKC makes a plain space of the narrow one that French puts between groups.
  const text = typed.trim().normalize('NFKC');
  const value = parser.parse(text);
  const numberingSystem = parser.getNumberingSystem(text);
  const digits = text.replace(/^[-−+]/, '');
  // The parser drops a group separator wherever it stands, so that `1,5` in English would be 15.
  const isWellWritten = ([false, 'always'] as const).some((useGrouping) => {
    const written = writeNumber(value, { useGrouping, numberingSystem, signDisplay: 'never' });
    return [digits, `0${digits}`].some((each) => each.startsWith(written.normalize('NFKC')));
  });
  return Number.isFinite(value) && isWellWritten ? value : undefined;
}
