import { readFileSync, writeFileSync } from 'node:fs';
import { format, resolveConfig } from 'prettier';
import { TOOLS } from './catalog.js';
import { inputSchema, shapeOf } from './input-schema.js';
import type { Tool } from './tool.js';

const PAGE = 'docs/reference/tools.md';

const INTRODUCTION = `# Tools

These are Belay's MCP tools. \`npm run docs\` writes this page from their declarations. [Agents](agents.md) has the roles, budgets and answers.

An argument with \`?\` is optional. A list answers \`items\` and \`next\`. Its \`limit\` is 200 at most, and its \`cursor\` is the \`next\` of the page before.

Many tools share these arguments:`;

function argumentsOf(tool: Tool) {
  const { properties = {}, required = [] } = inputSchema(tool);
  return Object.entries(properties).map(([name, schema]) => ({
    label: `\`${name}${required.includes(name) ? '' : '?'}\``,
    row: `| \`${name}\` | \`${shapeOf(schema)}\` | ${schema.description ?? ''} |`,
  }));
}

const ROWS = TOOLS.flatMap(argumentsOf).map(({ row }) => row);
const isShared = (row: string) => ROWS.filter((other) => other === row).length > 3;

const tableOf = (rows: string[]) =>
  rows.length > 0 ? ['| argument | type | |', '| - | - | - |', ...rows].join('\n') : '';

function section(tool: Tool) {
  const { name, description, toolset, permission, write } = tool;
  const kind = write ? (write.destructive ? 'a destructive write' : 'a write') : 'a read';
  const all = argumentsOf(tool);
  const takes = all.length > 0 ? ` Takes ${all.map(({ label }) => label).join(', ')}.` : '';
  return [
    `## \`${name}\``,
    description,
    `Toolset \`${toolset}\`; permission \`${permission}\`; ${kind}.${takes}`,
    tableOf(all.map(({ row }) => row).filter((row) => !isShared(row))),
  ].join('\n\n');
}

test(`${PAGE} says what the declarations say (\`npm run docs\` writes it)`, async () => {
  const shared = tableOf([...new Set(ROWS.filter(isShared))]);
  const page = await format([INTRODUCTION, shared, ...TOOLS.map(section)].join('\n\n'), {
    ...(await resolveConfig(PAGE)),
    filepath: PAGE,
  });
  if (process.env.WRITE_DOCS) writeFileSync(PAGE, page);
  expect(readFileSync(PAGE, 'utf8')).toBe(page);
});
