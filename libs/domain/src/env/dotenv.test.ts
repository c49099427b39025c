import { parseDotenv } from './dotenv.js';

const valuesOf = (text: string) =>
  Object.fromEntries(parseDotenv(text).variables.map(({ name, value }) => [name, value]));

const FILE = `# settings
export A=plain # a comment
  B = 'single $X \\n' # another

C="double \\"q\\" \\n"
KEY="-----BEGIN-----
abc
-----END-----"
URL=https://x.test/?a=b#frag
EMPTY=
COLOUR=#fff`;

test.each([
  ['as it is', FILE],
  ['with CRLF', FILE.replaceAll('\n', '\r\n')],
  ['with a byte-order mark', `\uFEFF${FILE}\n`],
  ['with blank lines and tabs at the end', `${FILE}\t\n\n  \n`],
])('a file %s', (_how, text) => {
  expect(parseDotenv(text).problems).toEqual([]);
  expect(valuesOf(text)).toEqual({
    A: 'plain',
    B: 'single $X \\n',
    C: 'double "q" \n',
    KEY: '-----BEGIN-----\nabc\n-----END-----',
    URL: 'https://x.test/?a=b#frag',
    EMPTY: '',
    COLOUR: '#fff',
  });
});

test('a line that cannot be read is named and not quoted, and the rest is still read', () => {
  const text = 'A=1\nhunter2\na-b=x\nA=2\nB="a" b\nC=“curly”\nD=4\nE="never closed';
  const { problems } = parseDotenv(text);
  expect(problems.map(({ line }) => line)).toEqual([2, 3, 4, 5, 6, 8]);
  expect(problems[2]?.message).toBe('A is set on line 1 already.');
  expect(JSON.stringify(problems)).not.toContain('hunter2');
  expect(valuesOf(text)).toEqual({ A: '1', D: '4' });
});

test('a name may have lower case, and one that only looks right is told why', () => {
  expect(valuesOf('ConnectionStrings__Default=a\nflag=')).toEqual({
    ConnectionStrings__Default: 'a',
    flag: '',
  });
  expect(parseDotenv('A\u200BB=1').problems[0]?.message).toContain('zero-width space (U+200B)');
});

test('the end of wrapped base64 is not taken for a variable', () => {
  const [first, last] = btoa('a long secret '.repeat(4)).match(/.{1,64}/g)!;
  expect(parseDotenv(`KEY=${first}\n${last}\nA=1`).problems).toEqual([
    { line: 2, message: 'It is not of the form NAME=value.' },
  ]);
});

test.each([
  ['Windows-1252', Buffer.from('# grün\nA=1\nDB_PASS=grün-4711\n', 'latin1'), 3],
  ['UTF-16', Buffer.from('\uFEFFCOLOUR=blue\r\nA=1\r\n', 'utf16le'), 1],
  ['UTF-16', Buffer.from('COLOUR=blue', 'utf16le').swap16(), 1],
])('%s that was read as UTF-8 is named', (encoding, bytes, line) => {
  expect(parseDotenv(bytes.toString()).problems).toEqual([
    { line, message: expect.stringContaining(encoding) },
  ]);
});

test('a reference is kept as text, with a warning unless it is quoted or escaped', () => {
  const text = 'A=${BASE}/static\nB="$BASE/x"\nC=$(pwd)\nD=\'${BASE}\'\nE="\\$BASE"\nF=5$';
  expect(parseDotenv(text).warnings.map(({ line }) => line)).toEqual([1, 2, 3]);
  expect(valuesOf(text)).toMatchObject({ A: '${BASE}/static', E: '$BASE' });
});
