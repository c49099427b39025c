import { readFileSync } from 'node:fs';
import type { Nodes } from 'mdast';
import { fromMarkdown } from 'mdast-util-from-markdown';

export const descendants = (node: Nodes): Nodes[] =>
  'children' in node ? [node, ...node.children.flatMap(descendants)] : [node];

export const nodesOf = (page: string) => descendants(fromMarkdown(readFileSync(page)));

export const codeBlocksOf = (page: string) => nodesOf(page).filter((node) => node.type === 'code');
