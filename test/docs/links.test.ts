import { execFileSync } from 'node:child_process';
import { existsSync } from 'node:fs';
import { dirname, join } from 'node:path';
import type { Nodes } from 'mdast';
import { descendants, nodesOf } from '../support/markdown.js';

const git = (...args: string[]) =>
  execFileSync('git', args, { encoding: 'utf8' }).trim().split('\n');

const PAGES = git('ls-files', '--cached', '--others', '--exclude-standard', '*.md');

/** As GitHub makes it: "Helm, Argo CD and Flux" has the anchor `helm-argo-cd-and-flux`. */
const anchorOf = (heading: Nodes) =>
  descendants(heading)
    .map((node) => ('value' in node ? node.value : ''))
    .join('')
    .toLowerCase()
    .replaceAll(/[^\w -]/g, '')
    .replaceAll(' ', '-');

const anchorsOf = (page: string) =>
  nodesOf(page)
    .filter(({ type }) => type === 'heading')
    .map(anchorOf);

/** Where the page's links lead within the repository, as paths from its root. */
const linksOf = (page: string) =>
  nodesOf(page)
    .flatMap((node) => ('url' in node && !URL.canParse(node.url) ? node.url : []))
    .map((url) => (url.startsWith('#') ? page + url : join(dirname(page), url)));

function isDead(link: string) {
  const [file = '', anchor] = link.split('#');
  return !existsSync(file) || (anchor !== undefined && !anchorsOf(file).includes(anchor));
}

test.each(PAGES)('%s has no dead link or anchor', (page) => {
  expect(linksOf(page).filter(isDead)).toEqual([]);
});

test('each page that a comment, a message or a manifest names exists', () => {
  const path = String.raw`(^|[^/])docs/[a-z0-9./-]+\.md(#[a-z0-9-]+)?`;
  const named = git('grep', '--only-matching', '-h', '--extended-regexp', path, ':!*.md');
  expect(named.map((text) => text.slice(text.indexOf('docs/'))).filter(isDead)).toEqual([]);
});

test('the index links to every page of the manual', () => {
  const index = 'docs/README.md';
  const listed = new Set([index, ...linksOf(index)]);
  expect(PAGES.filter((page) => page.startsWith('docs/') && !listed.has(page))).toEqual([]);
});
