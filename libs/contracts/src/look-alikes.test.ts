import { lookAlikeIn } from './look-alikes.js';

test.each([
  ['my\u00A0shop', 'a no-break space (U+00A0)'],
  ['my\u2009shop', 'an unusual space (U+2009)'],
  ['my  shop', 'two spaces in a row'],
  ['shop\u200B', 'a zero-width space (U+200B)'],
  ['sh\u200Dop', 'an invisible character (U+200D)'],
  ['\u202Eshop', 'an invisible character (U+202E)'],
  ['shop\uFE0F', 'an invisible character (U+FE0F)'],
  ['web\u2011api', 'a non-breaking hyphen (U+2011)'],
  ['web\u2013api', 'an en dash (U+2013)'],
  ['shop\u2215web', 'looks like "/" (U+2215)'],
  ['sh\u043Ep', 'a Cyrillic "\u043E" (U+043E) among Latin letters'],
  ['\u0501ev', 'a Cyrillic "\u0501" (U+0501) among Latin letters'],
  ['pro\uFB01le', 'a ligature in place of its letters (U+FB01)'],
  ['shop\u{E0061}', 'an invisible character (U+E0061)'],
  ['bu\u0308ro', 'U+0075 U+0308 in place of "ü" (U+00FC)'],
])('%j holds %s', (name, what) => {
  expect(lookAlikeIn(name)).toContain(what);
});

test.each([
  'my shop',
  'Büro – Köln',
  'магазин-api',
  'APIшлюз',
  'μservice',
  '商店',
  '葛\u{E0100}城',
  'അവന്\u200D',
  'ᠬᠠᠷ\u180Eᠠ',
  'ops ☺\uFE0E',
  'ops 🏴\u{E0067}\u{E0062}\u{E0073}\u{E0063}\u{E0074}\u{E007F}',
  'می\u200Cخواهم',
  'ops 👩\u200D💻 ❤\uFE0F\u200D🔥',
])('%s is a name like any other', (name) => {
  expect(lookAlikeIn(name)).toBeUndefined();
});
