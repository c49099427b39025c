import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { Child } from './child.js';

export const PROMETHEUS_READY = /Server is ready/;

/** Needs `prometheus` on the PATH. Its data stays in the folder, also for a second start. */
export function startPrometheus(folder: string, url: string, config: object) {
  const file = join(folder, 'prometheus.yml');
  writeFileSync(
    file,
    JSON.stringify({ global: { scrape_interval: '1s', evaluation_interval: '1s' }, ...config }),
  );
  const flags = {
    'config.file': file,
    'storage.tsdb.path': join(folder, 'prometheus'),
    'web.listen-address': new URL(url).host,
  };
  return new Child(
    ['prometheus', ...Object.entries(flags).map(([name, value]) => `--${name}=${value}`)],
    {},
  );
}

export const scraping = (target: string, labels: object = {}) => ({
  scrape_configs: [{ job_name: 'app', static_configs: [{ targets: [target], labels }] }],
});

/**
 * Needs root, and Debian's package on the PATH. That looks for its templates in /usr/share, so it
 * gets a mount namespace in which the package's own folder stands there.
 */
export function startAlertmanager(folder: string, address: string) {
  const script = `mount --bind "$(dirname "$(command -v "$0")")/../share" /usr/share && exec "$0" "$@"`;
  const flags = [
    '--config.file=alertmanager.yml',
    '--storage.path=data',
    `--web.listen-address=${address}`,
    '--cluster.listen-address=',
  ];
  return new Child(
    ['unshare', '--mount', 'sh', '-c', script, 'prometheus-alertmanager', ...flags],
    {},
    folder,
  );
}
