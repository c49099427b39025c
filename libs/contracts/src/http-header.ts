import { z } from 'zod';

/** They frame the request, so an HTTP client would refuse or ignore them. */
const NOT_FOR_SETTING =
  /^(connection|content-length|expect|keep-alive|transfer-encoding|upgrade)$/i;

export const isHostHeader = ({ name }: { name: string }): boolean => name.toLowerCase() === 'host';

export const HttpHost = z
  .string()
  .trim()
  .max(260)
  .refine(
    (host) => /^([\w.-]+|\[[\da-f:.]+\])(:\d+)?$/i.test(host) && URL.canParse(`http://${host}`),
    'Must be a host name, with or without a port, such as shop.example.com',
  );

/** Sent to a server that Belay asks. Its value is secret. */
export const HttpHeader = z
  .strictObject({
    name: z
      .string()
      .regex(/^[\w-]{1,100}$/, 'Must be the name of an HTTP header, such as Authorization')
      .refine(
        (name) => !NOT_FOR_SETTING.test(name),
        'Must not be a header that frames the request',
      ),
    value: z
      .string()
      .trim()
      .regex(/^[ -~]{1,4096}$/, 'Must be 1 to 4096 printable ASCII characters'),
  })
  .refine((header) => !isHostHeader(header) || HttpHost.safeParse(header.value).success, {
    path: ['value'],
    message: 'Must be a host name, such as shop.example.com',
  });
