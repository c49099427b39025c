import { textOf } from './text-file.js';

const TEXT = 'a: 1\nb: grün\n';

test.each([
  ['UTF-8', Buffer.from(TEXT)],
  ['UTF-8 with a mark', Buffer.from(`\uFEFF${TEXT}`)],
  ['UTF-16LE', Buffer.from(`\uFEFF${TEXT}`, 'utf16le')],
  ['UTF-16BE', Buffer.from(`\uFEFF${TEXT}`, 'utf16le').swap16()],
])('%s is read', (_, bytes) => {
  expect(textOf(bytes, 'file')).toBe(TEXT);
});

test.each([
  [Buffer.from(TEXT, 'latin1'), /^file: is not UTF-8.*Windows-1252.*line 2/],
  [Buffer.from(TEXT, 'utf16le'), /^file: is not UTF-8.*UTF-16/],
])('anything else is refused, with the encoding named (case %#)', (bytes, message) => {
  expect(() => textOf(bytes, 'file')).toThrow(message);
});
