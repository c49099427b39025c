import { isAttached, objectsOf, type RawFinding, type Snapshot } from '#domain';
import type { RouteValue } from '../../spec/related-objects.js';
import { ELSEWHERE, serviceOf } from '../../spec/routes.js';
import type { Facts, Rule } from './facts.js';
import { servicesIn } from './services.js';

export const routesIn = (
  snapshot: Snapshot | undefined,
): (ReturnType<typeof objectsOf<Partial<RouteValue>>>[number] & { object: string })[] =>
  ['ingress', 'httproute'].flatMap((kind) =>
    objectsOf<Partial<RouteValue>>(snapshot, kind).map((route) => ({
      ...route,
      object: `${kind}/${route.name}`,
    })),
  );

/** Why a backend that should be the app's leads nowhere. */
function faultOf(backend: string, snapshot: Snapshot | undefined): string | undefined {
  if (backend === ELSEWHERE) return "leads to a Service that is not the app's";
  const [name, port] = [serviceOf(backend), backend.split(':')[1]];
  const service = servicesIn(snapshot).find((each) => each.name === name);
  if (!service || service.missing) return `leads to the Service ${name}, which does not exist`;
  const { ports = [] } = service.value.spec ?? {};
  return ports.some((each) => [String(each.port), each.name].includes(port))
    ? undefined
    : `leads to port ${port} of the Service ${name}, which has only ${ports.map((each) => each.port).join(', ')}`;
}

export const brokenRoutes: Rule = ({ current, good }) =>
  routesIn(current)
    .filter(({ missing }) => !missing)
    .flatMap(({ object, value: { routes = {} } }): RawFinding[] => {
      const before = routesIn(good).find((each) => each.object === object)?.value.routes;
      const isBroken = (backends: string[] | undefined, snapshot: Facts['good']): boolean =>
        backends?.every((backend) => faultOf(backend, snapshot)) ?? false;
      const [place, [backend = ELSEWHERE] = []] =
        Object.entries(routes).find(
          ([each, backends]) => isBroken(backends, current) && !isBroken(before?.[each], good),
        ) ?? [];
      if (place === undefined) return [];
      const statement = `In ${object}, ${place} ${faultOf(backend, current)}.`;
      return [
        { cause: 'broken-route', statement, objects: [object, `service/${serviceOf(backend)}`] },
      ];
    });

/** A route may have been renamed or replaced, so it is a finding only when none is left. */
export const lostRoutes: Rule = (facts) => {
  const { current, good } = facts;
  const lost = routesIn(good)
    .filter(isAttached)
    .map(({ object }) => object);
  const [object] = lost;
  if (!current || !object || routesIn(current).some(isAttached) || brokenRoutes(facts).length > 0)
    return [];
  const what = current.objects[object]?.missing ? 'has been deleted' : 'no longer leads to the app';
  return [
    {
      cause: 'broken-route',
      statement: `${object} ${what}, and no other route does.`,
      objects: lost,
    },
  ];
};
