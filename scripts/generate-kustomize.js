// Writes the Kustomize files that are made from the Helm chart. Needs `helm` on the PATH, or in $HELM.
// With --check it writes nothing, and fails if the committed files are stale.
import { execFileSync } from 'node:child_process';
import { existsSync, readFileSync, writeFileSync } from 'node:fs';
import { fileURLToPath } from 'node:url';
import { format, resolveConfig } from 'prettier';
import { parse } from 'yaml';

const inK8s = (path) => fileURLToPath(new URL(`../k8s/${path}`, import.meta.url));

const HEADER =
  '# Made from k8s/chart by scripts/generate-kustomize.js, which overwrites any change.\n';

/** The overlays bring the Secret `belay`, the settings, the image's tag and mutual TLS. */
const BASE = {
  existingSecret: 'belay',
  mutualTls: 'none',
  image: { pullPolicy: '' },
  publicUrl: 'https://belay.example.com',
  ingress: { enabled: true },
  namespaces: [
    { name: 'operated', access: 'operate', previews: true },
    { name: 'read', access: 'read' },
  ],
  readNodes: true,
  pauseSyncsIn: ['argocd'],
};

const from = (template) => (object) => object.template === template;

const role = (folder, name, namespace) => {
  const isIt = ({ metadata }) => metadata.name === name && metadata.namespace === namespace;
  return {
    [`${folder}/role.yaml`]: (object) => isIt(object) && object.kind.endsWith('Role'),
    [`${folder}/role-binding.yaml`]: (object) => isIt(object) && object.kind.endsWith('Binding'),
  };
};

/** Each file, and which of the chart's objects it takes. */
const FILES = {
  'base/gateway.yaml': from('gateway.yaml'),
  'base/operations.yaml': from('operations.yaml'),
  'base/notifier.yaml': from('notifier.yaml'),
  'base/ingress.yaml': from('ingress.yaml'),
  'base/network-policies.yaml': from('network-policies.yaml'),
  ...role('managed-namespace', 'belay-operations', 'operated'),
  ...role('read-only-namespace', 'belay-operations', 'read'),
  ...role('preview-namespace', 'belay-previews', 'operated'),
  ...role('node-reader', 'belay-node-reader'),
  ...role('sync-pauser', 'belay-sync-pauser', 'argocd'),
  'sync-pauser/policy.yaml': from('sync-policy.yaml'),
};

function renderChart() {
  const args = ['template', 'belay', inK8s('chart'), '--namespace=belay', '--values=-'];
  const options = { input: JSON.stringify(BASE), encoding: 'utf8' };
  const output = execFileSync(process.env.HELM ?? 'helm', args, options);
  return output
    .split(/^---\n# Source: belay\/templates\//m)
    .slice(1)
    .map((document) => {
      const [, template, text] = /(.*)\n([^]*)/.exec(document);
      return { ...parse(text), template, text };
    });
}

/** It edits the text, and not the parsed object, to keep the comments and the layout. */
const withoutRelease = ({ text }) =>
  text
    .replace(/^ {2}namespace: .*\n/m, '')
    .replace(/^ +app.kubernetes.io\/(instance|version|managed-by): .*\n/gm, '')
    // Kustomize replaces the pods by giving the ConfigMap another name.
    .replace(/^ +annotations:\n.*\n +checksum\/settings: .*\n/m, '')
    .replace(/image: "belay:.*"/g, 'image: belay')
    .replace(/"([a-z][\w./-]*)"/gi, '$1')
    .trim();

const objects = renderChart();
for (const [file, belongs] of Object.entries(FILES)) {
  const path = inK8s(file);
  const documents = objects.filter(belongs).map(withoutRelease).join('\n---\n');
  const text = await format(HEADER + documents, { ...(await resolveConfig(path)), filepath: path });

  if (!process.argv.includes('--check')) {
    writeFileSync(path, text);
  } else if (!existsSync(path) || readFileSync(path, 'utf8') !== text) {
    console.error(`k8s/${file} is stale: run \`node scripts/generate-kustomize.js\`.`);
    process.exitCode = 1;
  }
}
