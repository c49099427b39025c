import { getAppMetrics, Refusal } from '#contracts';
import { sentences } from '#domain';
import { anApp } from '../tools/targets.js';
import { tool } from '../tools/tool.js';

export const metricsTools = [
  tool({
    name: getAppMetrics.name,
    title: "Get an app's metrics",
    description:
      'Gives short series from Prometheus for one app: CPU, memory, restarts, and what people have named, such as its error rate. Use it to see when trouble began, and whether a repair helped.',
    toolset: 'incidents',
    permission: getAppMetrics.permission,
    input: getAppMetrics.input,
    target: anApp,
    async run({ since }, { app }, { call }) {
      const metrics = await call.send(getAppMetrics, { app: app.id, since });
      if (metrics instanceof Refusal) return metrics;
      const { series, from, stepSeconds } = metrics;
      const message = sentences(
        series.length > 0
          ? `Each series has a value every ${stepSeconds} seconds from ${from} on, the oldest first.`
          : 'No query applies to this app. A person can name one that uses $app.',
        series.some(({ problem }) => problem) &&
          'One with a `problem` says nothing of the app: no data does not mean healthy.',
      );
      return { message, ...metrics };
    },
  }),
];
