import { Refusal } from './refusal.js';

const KNOWN_AS: Record<string, string> = {
  '\u00A0': 'a no-break space',
  '\u202F': 'a narrow no-break space',
  '\u3000': 'an ideographic space',
  '\u00AD': 'a soft hyphen',
  '\u200B': 'a zero-width space',
  '\u2011': 'a non-breaking hyphen',
  '\u2013': 'an en dash',
  '\u2212': 'a minus sign',
};

/** Invisible characters that honest names need. */
const NEEDED = new RegExp(
  [
    // Joiners, in emoji and in scripts such as Persian. In India a word may end in one.
    String.raw`(?<=[^\p{sc=Latin}\p{sc=Greek}\p{sc=Cyrillic}\p{ASCII}])[\u200C\u200D](?=\P{ASCII})`,
    String.raw`(?<=[\u094D\u09CD\u0CCD\u0C4D\u0D4D])[\u200C\u200D]`,
    // What chooses the form of an emoji, of a Han character or of a Mongolian letter.
    String.raw`(?<=\p{Extended_Pictographic})[\uFE0E\uFE0F]|\uFE0F(?=\u20E3)`,
    String.raw`(?<=\p{sc=Han})\p{Variation_Selector}|(?<=\p{sc=Mongolian})[\u180B-\u180F]`,
    // The flags of England, Scotland and Wales.
    String.raw`(?<=\u{1F3F4})[\u{E0061}-\u{E007A}]{5}\u{E007F}`,
  ].join('|'),
  'gu',
);

const KINDS: [pattern: RegExp, what: string][] = [
  [/(?! )[\p{Z}\u2800]/u, 'an unusual space'],
  [/[\p{Cf}\p{Default_Ignorable_Code_Point}]/u, 'an invisible character'],
  [/[\u2010-\u2012\u2212]|(?<=[a-z])\u2013(?=\w)/iu, 'a dash that looks like "-"'],
  [/[\u2044\u2215]/u, 'a sign that looks like "/"'],
  // Text that is copied from a PDF often has "fi" as one character.
  [/[\uFB00-\uFB06]/u, 'a ligature in place of its letters'],
];

/** Cyrillic and Greek letters that most fonts draw as they do a Latin one. */
const LIKE_LATIN =
  /[\u0405\u0406\u0408\u0410\u0412\u0415\u041A\u041C-\u041E\u0420-\u0422\u0425\u0430\u0435\u043E\u0440\u0441\u0443\u0445\u0455\u0456\u0458\u04BB\u04CF\u0501\u051B\u051D\u0391\u0392\u0395-\u0397\u0399\u039A\u039C\u039D\u039F\u03A1\u03A4\u03A5\u03A7\u03BF]/gu;

const codeOf = (character: string): string =>
  `U+${character.codePointAt(0)?.toString(16).toUpperCase().padStart(4, '0')}`;

/** Names what would let this name look just like another one, in a sentence. */
export function lookAlikeIn(name: string): string | undefined {
  const found = oddCharacter(name) ?? foreignLetter(name) ?? splitLetter(name);
  if (found) return `It holds ${found}.`;
  return name.includes('  ') ? 'It holds two spaces in a row (U+0020).' : undefined;
}

/** Why nothing may be given this name. */
export function newNameProblem(name: string): string | undefined {
  const found = lookAlikeIn(name);
  return found && `This name could be mistaken for another. ${found} Type it again.`;
}

/** What has such a name already may keep it, so no schema can decide this. */
export function newNameRefusal(name: string | undefined, current?: string): Refusal | undefined {
  const problem = name === undefined || name === current ? undefined : newNameProblem(name);
  return problem ? new Refusal('invalid-arguments', problem) : undefined;
}

function oddCharacter(name: string): string | undefined {
  for (const [pattern, what] of KINDS) {
    const character = pattern.exec(name.replace(NEEDED, ''))?.[0];
    if (character) return `${KNOWN_AS[character] ?? what} (${codeOf(character)})`;
  }
  return undefined;
}

function foreignLetter(name: string): string | undefined {
  const letter = name
    .match(/\p{L}+/gu)
    ?.find(
      (word) =>
        word.search(LIKE_LATIN) >= 0 && /^\p{sc=Latin}+$/u.test(word.replace(LIKE_LATIN, '')),
    )
    ?.match(LIKE_LATIN)?.[0];
  if (!letter) return undefined;
  const script = /\p{sc=Greek}/u.test(letter) ? 'Greek' : 'Cyrillic';
  return `a ${script} "${letter}" (${codeOf(letter)}) among Latin letters`;
}

/** Such as "u" and a combining diaeresis, which is how macOS writes the "ü" of a file's name. */
function splitLetter(name: string): string | undefined {
  for (const { segment } of new Intl.Segmenter().segment(name)) {
    const usual = segment.normalize();
    if (usual !== segment && usual.length === 1) {
      return `${Array.from(segment, codeOf).join(' ')} in place of "${usual}" (${codeOf(usual)})`;
    }
  }
  return undefined;
}
