import type { Tool as Listing } from '@modelcontextprotocol/server';
import { z } from 'zod';
import { accountTools } from '../account/tools.js';
import { appTools } from '../apps/tools.js';
import { diagnosisTools } from '../diagnosis/tools.js';
import { envTools } from '../env/tools.js';
import { incidentTools } from '../incidents/tools.js';
import { jobTools } from '../jobs/tools.js';
import { logTools } from '../logs/tools.js';
import { metricsTools } from '../metrics/tools.js';
import { planTools } from '../plans/tools.js';
import { previewTools } from '../previews/tools.js';
import { timelineTools } from '../timeline/tools.js';
import { inputSchema } from './input-schema.js';
import { type Tool, Toolset } from './tool.js';

const byToolset = (one: Tool, other: Tool): number =>
  Toolset.options.indexOf(one.toolset) - Toolset.options.indexOf(other.toolset);

export const TOOLS: readonly Tool[] = [
  accountTools,
  appTools,
  diagnosisTools,
  timelineTools,
  logTools,
  jobTools,
  envTools,
  previewTools,
  planTools,
  incidentTools,
  metricsTools,
]
  .flat()
  .sort(byToolset);

/** The query of `/mcp`, by which a person gives an agent fewer tools than its role has. */
export const Narrowing = z.object({
  toolsets: z
    .string()
    .transform((names) => names.split(',').map((name) => name.trim()))
    .pipe(z.array(Toolset))
    .default(Toolset.options),
  readOnly: z.stringbool().default(false),
});

export function narrowed({ toolsets, readOnly }: z.infer<typeof Narrowing>): Map<string, Tool> {
  const makesJobs = TOOLS.some(
    ({ toolset, write }) => write && toolset !== 'incidents' && toolsets.includes(toolset),
  );
  const tools = new Map<string, Tool>();
  for (const tool of TOOLS) {
    const wanted = toolsets.includes(tool.toolset) || (makesJobs && tool.name === 'get_deployment');
    if (wanted && !(readOnly && tool.write)) tools.set(tool.name, tool);
  }
  return tools;
}

/** Older clients check errors against it too, so it asks for nothing that a refusal lacks. */
const OUTPUT_SCHEMA = {
  type: 'object',
  properties: { message: { type: 'string' } },
  required: ['message'],
  additionalProperties: true,
};

export function listing(tool: Tool): Listing {
  const { name, title, description, write } = tool;
  return {
    name,
    title,
    description,
    inputSchema: inputSchema(tool) as Listing['inputSchema'],
    outputSchema: OUTPUT_SCHEMA,
    annotations: {
      readOnlyHint: !write,
      destructiveHint: write?.destructive ?? false,
      idempotentHint: write?.idempotent ?? true,
      openWorldHint: false,
    },
  };
}
