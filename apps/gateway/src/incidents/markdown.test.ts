import fc from 'fast-check';
import { fromMarkdown } from 'mdast-util-from-markdown';
import type { IncidentEntry, IncidentView } from '#contracts';
import type { Json } from '../../../../test/support/json.js';
import { incidentMarkdown } from './markdown.js';

const AT = '2026-01-01T10:00:00.000Z';
const MARKS = [
  '`',
  '```',
  '~~~',
  '\n',
  '\n\n# ',
  '<img src=x>',
  '[a](https://evil.example.com)',
  '![a](b)',
  '*',
  '@team',
  '- ',
  '\\',
  ' ',
];

const nodesOf = (node: Json): Json[] => [node, ...(node.children ?? []).flatMap(nodesOf)];

function reviewOf(title: string, name: string, text: string) {
  const incident = {
    id: 'inc_1',
    appPath: `shop/live/${name}`,
    title,
    source: 'alert',
    failingSince: AT,
  };
  const difference = { object: 'configmap/web', path: 'data/a', from: null, to: text };
  const entry = {
    at: AT,
    text: `${name} answered the incident.`,
    quotes: [{ label: `${name}'s own words`, text }],
    change: { differences: [difference] },
  };
  const timeline = { items: [entry as unknown as IncidentEntry], incomplete: false };
  return nodesOf(
    fromMarkdown(incidentMarkdown(incident as IncidentView, timeline, 'https://belay.example.com')),
  );
}

test("whatever an alert, an agent or a name holds, the review has the same structure, and others' words are code", () => {
  const text = fc
    .array(fc.constantFrom(...MARKS), { maxLength: 8 })
    .map((parts) => `${parts.join('')}x`);
  const line = text.map((each) => `x${each.replaceAll('\n', '')}`);
  const structure = reviewOf('a', 'b', 'c').map(({ type }) => type);
  fc.assert(
    fc.property(line, line, text, (title, name, quoted) => {
      const nodes = reviewOf(title, name, quoted);
      expect(nodes.map(({ type }) => type)).toEqual(structure);
      const code = nodes.filter(({ type, lang }) => type === 'inlineCode' || lang === 'text');
      expect(code.map(({ value }) => value.replace(/^ +$/gm, ''))).toEqual([
        title,
        quoted.replace(/^ +$/gm, ''),
      ]);
    }),
    { seed: 1, numRuns: 300 },
  );
});
