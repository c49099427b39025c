import { isAttached, namesInWords, objectsOf, type RawFinding, type Snapshot } from '#domain';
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

const placesIn = (snapshot: Snapshot | undefined): [place: string, backends: string[]][] =>
  routesIn(snapshot)
    .filter(isAttached)
    .flatMap(({ value }) => Object.entries(value.routes ?? {}));

/** The Services that a route leads to. */
export const routedServices = (snapshot: Snapshot | undefined): string[] =>
  placesIn(snapshot).flatMap(([, backends]) => backends.map(serviceOf));

/** Whether a request for the earlier host and path may still match the later. */
function covers(place: string, earlier: string): boolean {
  const [[host = '', ...path], [was = '', ...pathWas]] = [place.split('/'), earlier.split('/')];
  const isPattern = /[*(]/.test(place + earlier) || [place, earlier].includes('default');
  return isPattern || (host === was && pathWas.join('/').startsWith(path.join('/')));
}

/** A route may have been renamed, or have lost one host of several, so it is a finding only when no way in is left. */
export const lostRoutes: Rule = (facts) => {
  const { current, good } = facts;
  const lost = routesIn(good)
    .filter(isAttached)
    .map(({ object }) => object);
  const now = placesIn(current).map(([place]) => place);
  const before = placesIn(good).map(([place]) => place);
  const isLeft = now.some((place) => before.some((earlier) => covers(place, earlier)));
  const [object] = lost;
  if (!current || !object || isLeft || brokenRoutes(facts).length > 0) return [];

  const what = current.objects[object]?.missing ? 'has been deleted' : 'no longer leads to the app';
  const statement =
    now.length > 0
      ? `No route leads from ${namesInWords(before)} to the app any more. Only ${namesInWords(now)} does.`
      : `${object} ${what}, and no other route does.`;
  return [{ cause: 'broken-route', statement, objects: lost }];
};
