import { z } from 'zod';

/** They frame the request, so `fetch` would refuse or ignore them. */
const NOT_FOR_SETTING =
  /^(host|connection|content-length|expect|keep-alive|transfer-encoding|upgrade)$/i;

/** Sent to a server that Belay asks. Its value is secret. */
export const HttpHeader = z.strictObject({
  name: z
    .string()
    .regex(/^[\w-]{1,100}$/, 'Must be the name of an HTTP header, such as Authorization')
    .refine((name) => !NOT_FOR_SETTING.test(name), 'Must not be a header that frames the request'),
  value: z
    .string()
    .trim()
    .regex(/^[ -~]{1,4096}$/, 'Must be 1 to 4096 printable ASCII characters'),
});
