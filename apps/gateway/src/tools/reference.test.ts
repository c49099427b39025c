import { readFileSync, writeFileSync } from 'node:fs';
import { format, resolveConfig } from 'prettier';
import { TOOLS } from './catalog.js';
import { inputSchema, shapeOf } from './input-schema.js';
import type { Tool } from './tool.js';

const PAGE = 'docs/reference/tools.md';

function section(tool: Tool) {
  const { name, description, toolset, permission, write } = tool;
  const { properties = {}, required = [] } = inputSchema(tool);
  const kind = write ? (write.destructive ? 'a destructive write' : 'a write') : 'a read';
  const rows = Object.entries(properties).map(
    ([argument, schema]) =>
      `| \`${argument}${required.includes(argument) ? '' : '?'}\` | \`${shapeOf(schema)}\` | ${schema.description ?? ''} |`,
  );
  const table =
    rows.length > 0 ? ['| argument | type | |', '| - | - | - |', ...rows].join('\n') : '';
  return [
    `## \`${name}\``,
    description,
    `Toolset \`${toolset}\`; permission \`${permission}\`; ${kind}.`,
    table,
  ].join('\n\n');
}

test(`${PAGE} says what the declarations say (\`npm run docs\` writes it)`, async () => {
  const introduction =
    "Made from the tools' declarations by `npm run docs`. [Agents](agents.md) has the roles, budgets and answers. A list answers `items` and `next`; it takes `limit` (up to 200), and `cursor`, which is the `next` of the page before.";
  const page = await format(['# Tools', introduction, ...TOOLS.map(section)].join('\n\n'), {
    ...(await resolveConfig(PAGE)),
    filepath: PAGE,
  });
  if (process.env.WRITE_DOCS) writeFileSync(PAGE, page);
  expect(readFileSync(PAGE, 'utf8')).toBe(page);
});
