import { MaskedText } from '#contracts';
import { HIDDEN } from './cover.js';
import type { Masker } from './mask.js';

export const escapeRegExp = (text: string): string => text.replace(/[$()*+.?[\\\]^{|}]/g, '\\$&');

/** A mask that also hides these names, however short, where they stand as words or in host names. */
export function hidingNames(mask: Masker, names: string[]): Masker {
  if (names.length === 0) return mask;
  const any = names
    .toSorted((one, other) => other.length - one.length)
    .map(escapeRegExp)
    .join('|');
  // With one slash before it, it is part of a path. With a number after it, it is a StatefulSet's pod.
  const pattern = new RegExp(String.raw`(?<![\w-]|(?<!\/)\/)(?:${any})(?:-\d+)?(?![\w-])`, 'g');
  return {
    reach: mask.reach,
    text: async (text, options) =>
      MaskedText.parse((await mask.text(text, options)).replace(pattern, HIDDEN)),
  };
}
