import type { V1LabelSelectorRequirement } from '@kubernetes/client-node';
import fc from 'fast-check';
import type { Contents, Watched } from '../cluster/namespace-cache.js';
import { workload } from '../testing/objects.js';
import { podsBehind, policiesSelecting, servicesSelecting, workloadsBehind } from './selected.js';
import { matches, selects } from './selectors.js';

const labels = fc.dictionary(
  fc.constantFrom('app', 'tier', 'track'),
  fc.constantFrom('a', 'b', ''),
);
const expression = fc.constantFrom<V1LabelSelectorRequirement[]>(
  [],
  [{ key: 'tier', operator: 'DoesNotExist' }],
);

test('the indexes find what a scan of the namespace would, in the same order', () => {
  fc.assert(
    fc.property(fc.array(labels), labels, expression, (all, own, matchExpressions) => {
      const pods = all.map((each) => ({ metadata: { labels: each } }));
      const deployments = pods.map((template) => ({ spec: { template } }));
      const services = all.map((selector) => ({ spec: { selector } }));
      const networkpolicies = all.map((matchLabels) => ({
        spec: { podSelector: { matchLabels, matchExpressions } },
      }));
      const listings: Partial<Record<Watched, object[]>> = {
        pods,
        deployments,
        services,
        networkpolicies,
      };
      const contents = ((plural: Watched) => listings[plural] ?? []) as Contents;

      const service = { spec: { selector: own } };
      const behind = pods.filter(({ metadata }) => selects(service, metadata.labels));
      expect(podsBehind(service, contents)).toEqual(behind);
      expect(workloadsBehind(service, contents)).toEqual(
        behind.map((template) => ({ kind: 'Deployment', spec: { template } })),
      );
      const web = workload('Deployment', { spec: { template: { metadata: { labels: own } } } });
      expect(servicesSelecting(web, contents)).toEqual(
        services.filter((each) => selects(each, own)),
      );
      expect(policiesSelecting(own, contents)).toEqual(
        networkpolicies.filter(({ spec }) => matches(spec.podSelector, own)),
      );
    }),
    { seed: 1 },
  );
});
