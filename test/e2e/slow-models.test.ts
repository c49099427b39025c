import { pathToFileURL } from 'node:url';
import OpenAI from 'openai';
import { useBelay } from '../support/belay.js';
import { useUpstream } from '../support/upstream.js';

const upstream = useUpstream();
const belay = useBelay({
  NODE_OPTIONS: `--import=${pathToFileURL('test/fixtures/short-fetch-limits.mjs').href}`,
});

let client: OpenAI;
beforeAll(async () => {
  const { id } = await belay.owner.post('/models', { name: 'deep', baseUrl: upstream.url });
  const { key } = await belay.connect({ role: 'caller', grant: { models: [id] } });
  client = new OpenAI({ baseURL: `${belay.url}/v1`, apiKey: key, maxRetries: 0 });
});

const request = { model: 'deep', messages: [{ role: 'user' as const, content: 'slow' }] };

test('a model may take longer to answer than `fetch` would wait', async () => {
  const { choices } = await client.chat.completions.create(request);
  expect(choices[0]!.message.content).toBe('Hello there');
});

test('and may be silent as long within a stream', async () => {
  let text = '';
  for await (const { choices } of await client.chat.completions.create({
    ...request,
    stream: true,
  })) {
    text += choices[0]?.delta.content ?? '';
  }
  expect(text).toBe('Hello there');
});
