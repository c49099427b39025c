// Stand-ins for PagerDuty and Slack. Each refuses what the service's own documentation says that it refuses.
import { createServer } from 'node:http';
import { buffer } from 'node:stream/consumers';
import { z } from 'zod';
import type { Json } from './json.js';
import { listen } from './listen.js';

interface Rules {
  schema: z.ZodType;
  mostBytes: number;
  status: number;
  /** What its 429 says. */
  retryAfterSeconds?: number;
  /** It answers 429 to one that comes sooner than this after the last that it took. */
  apartMs?: number;
}

function useStandIn({ schema, mostBytes, status, retryAfterSeconds, apartMs = 0 }: Rules) {
  const standIn = {
    url: '',
    taken: [] as Json[],
    /** Why it answered 400, and each request that came before a `Retry-After` was over. */
    complaints: [] as string[],
    /** It gives these answers first, whatever it is sent. */
    failures: [] as number[],
    throttled: 0,
  };
  let [takenAt, quietUntil] = [-Infinity, 0];

  function judge(body: Buffer, contentType?: string) {
    const now = performance.now();
    if (now < quietUntil) standIn.complaints.push('It did not wait for Retry-After');
    const failure = standIn.failures.shift() ?? (now - takenAt < apartMs ? 429 : undefined);
    if (failure === 429) {
      standIn.throttled++;
      quietUntil = now + (retryAfterSeconds ?? 0) * 1000;
    }
    if (failure) return failure;

    const sent = JSON.parse(body.toString());
    const complaint =
      (contentType !== 'application/json' && 'Not JSON') ||
      (body.length > mostBytes && 'Too large') ||
      schema.safeParse(sent).error?.message;
    if (complaint) {
      standIn.complaints.push(complaint);
      return 400;
    }
    takenAt = now;
    standIn.taken.push(sent);
    return status;
  }

  const server = createServer((request, response) => {
    void buffer(request).then(
      (body) => {
        const answer = judge(body, request.headers['content-type']);
        const headers =
          answer === 429 && retryAfterSeconds ? { 'retry-after': `${retryAfterSeconds}` } : {};
        return response.writeHead(answer, headers).end();
      },
      () => response.destroy(),
    );
  });
  beforeAll(async () => {
    standIn.url = `http://${await listen(server)}/hook`;
  });
  afterAll(() => server.close().closeAllConnections());
  return standIn;
}

const text = (most: number) =>
  z
    .string()
    .min(1)
    .max(most)
    .refine((each) => each.isWellFormed());

export const ROUTING_KEY = 'e93facc04764012d7bfb002500d5d1a6';

const PagerDutyEvent = z.discriminatedUnion('event_action', [
  z.strictObject({
    event_action: z.literal('trigger'),
    routing_key: z.literal(ROUTING_KEY),
    dedup_key: text(255).optional(),
    payload: z.strictObject({
      summary: text(1024),
      source: z.string().min(1),
      severity: z.enum(['critical', 'error', 'warning', 'info']),
      timestamp: z.iso.datetime({ offset: true }).optional(),
      component: z.string().optional(),
      group: z.string().optional(),
      class: z.string().optional(),
      custom_details: z.looseObject({}).optional(),
    }),
    client: z.string().optional(),
    client_url: z.url().optional(),
    links: z.array(z.strictObject({ href: z.url(), text: z.string().optional() })).optional(),
  }),
  z.strictObject({
    event_action: z.enum(['acknowledge', 'resolve']),
    routing_key: z.literal(ROUTING_KEY),
    dedup_key: text(255),
  }),
]);

/** The Events API v2. */
export function usePagerDuty() {
  const standIn = useStandIn({ schema: PagerDutyEvent, mostBytes: 512_000, status: 202 });
  /** What has rung, about this text. A trigger joins an open alert of its key, and a resolve for none is dropped. */
  const pages = (about = '') => {
    const all: Json[] = [];
    for (const event of standIn.taken) {
      const open = all.find((page) => page.dedup_key === event.dedup_key && !page.resolved);
      if (event.event_action === 'trigger' && !open) all.push({ ...event, resolved: false });
      if (event.event_action === 'resolve' && open) open.resolved = true;
    }
    return all.filter(({ payload }) => payload.summary.includes(about));
  };
  return Object.assign(standIn, { pages });
}

const SlackMessage = z.strictObject({
  text: text(40_000),
  mrkdwn: z.boolean().optional(),
  blocks: z
    .array(
      z.strictObject({
        type: z.literal('section'),
        text: z.union([
          z.strictObject({
            type: z.literal('plain_text'),
            text: text(3000),
            emoji: z.boolean().optional(),
          }),
          z.strictObject({ type: z.literal('mrkdwn'), text: text(3000) }),
        ]),
      }),
    )
    .max(50)
    // Slack does not document this one. Its users report `msg_blocks_too_long` from about here.
    .refine((blocks) => blocks.map((block) => block.text.text).join('').length <= 13_000),
});

/** An incoming webhook, which takes one message a second. */
export const useSlack = () =>
  useStandIn({
    schema: SlackMessage,
    mostBytes: Infinity,
    status: 200,
    retryAfterSeconds: 1,
    apartMs: 1000,
  });
