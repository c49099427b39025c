import ipaddr from 'ipaddr.js';

/** Whom a limit by address counts. An IPv6 client has a whole /64 to pick addresses from. */
export function networkOf(address: string): string {
  if (!ipaddr.isValid(address)) return address;
  const parsed = ipaddr.process(address);
  return parsed instanceof ipaddr.IPv6
    ? `${parsed.parts.slice(0, 4).join(':')}/64`
    : parsed.toString();
}
