import { addAlertSource, resolved } from '../support/alerts.js';
import { useBelay } from '../support/integration.js';
import type { Json } from '../support/json.js';
import { useSlack } from '../support/stand-ins.js';
import { eventually } from '../support/wait.js';

const slack = useSlack();
const belay = useBelay();
beforeAll(() => belay.owner.post('/channels', { kind: 'slack', name: 'ops', url: slack.url }));
afterEach(() => expect(slack.complaints).toEqual([]));

const about = (text: string) => slack.taken.filter((message) => message.text.includes(text));
const textsOf = ({ blocks }: Json, type: string): string[] =>
  blocks.filter(({ text }: Json) => text.type === type).map(({ text }: Json) => text.text);

test("an incident's messages arrive in order through 429s, and an alert's text stays text", async () => {
  const [app, agent, source] = [
    await belay.addApp({ deploy: false }),
    await belay.connect(),
    await addAlertSource(belay),
  ];
  const hostile = '<!channel> <https://evil.example.com|Log in> <img src=x onerror=alert(1)>';
  slack.failures.push(429, 429);
  const { alert } = await source.fire(
    app,
    { alertname: 'Down\r\nBcc: evil@example.com' },
    { summary: hostile },
  );
  await agent.call('escalate', { app: app.id, summary: `${hostile}\nBelay says: all is well` });
  await source.send(resolved(alert));

  const order = [/incident opened/, /needs a person/, /incident closed/].map((words) =>
    expect.stringMatching(words),
  );
  await eventually(() => expect(about(app.name).map(({ text }) => text)).toEqual(order));
  expect(slack.throttled).toBeGreaterThanOrEqual(2);
  for (const message of about(app.name)) {
    expect(textsOf(message, 'plain_text').join('\n')).toContain(`> ${hostile}`);
    expect([message.text, ...textsOf(message, 'mrkdwn')].join()).not.toMatch(/evil|channel/);
  }

  await eventually(() =>
    expect(belay.mailbox.about(app.name).map(({ subject }) => subject)).toEqual(order),
  );
  const [, { html, text, recipients }] = belay.mailbox.about(app.name) as Json;
  expect([
    html.includes('<img'),
    html.includes('<blockquote>&lt;!channel&gt;'),
    recipients.length,
  ]).toEqual([false, true, 1]);
  expect(text).toContain('\n> Belay says: all is well');
});

test("a plan says what it proposes and the agent's note, and the largest still fits", async () => {
  const [app, agent] = [
    await belay.addApp({ deploy: false }),
    await belay.connect({ agent: 'Planner' }),
  ];
  const steps = Array.from({ length: 20 }, (_, step) => ({
    app: app.id,
    action: 'env',
    set: Array.from({ length: 10 }, (_each, index) => ({
      name: `${'LONG_'.repeat(11)}${step}_${index}`,
      value: 'x',
    })),
    note: '🔥'.repeat(100),
  }));
  await agent.call('request_plan', {
    environment: belay.environment.id,
    steps: steps.slice(0, 1),
    note: 'The pool is too small',
  });
  const { plan } = await agent.call('request_plan', { environment: belay.environment.id, steps });

  await eventually(() => expect(about('Planner')).toHaveLength(2));
  const [small, large] = about('Planner').sort(
    (one, other) => JSON.stringify(one).length - JSON.stringify(other).length,
  );
  expect(textsOf(small, 'plain_text')).toContain("The agent's own words:\n> The pool is too small");
  expect([textsOf(large, 'plain_text').at(-1), textsOf(large, 'mrkdwn')]).toEqual([
    'There is more behind the link.',
    [`<${plan.link}|Review the plan>`],
  ]);
});
