import { createConnection } from '#contracts';
import { RpcClient } from '#rpc';
import { AGENT_KEY_PREFIX, mintKey } from '#secrets';
import type { NewOwner, ServiceApp } from '#service';
import type { Settings } from '#settings';
import { Organizations, Projects } from '#store';
import { AsOwner } from './as-owner.js';
import { addDemo, DEMO_PROMPTS } from './demo.js';

/** What `belay up` prints. A key is shown only once, so each start that prints one makes a connection. */
export async function welcome(
  gateway: ServiceApp,
  settings: Settings,
  founded: NewOwner | undefined,
  demo: boolean,
): Promise<string> {
  const url = settings.publicUrl;
  const lines = ['', `Belay is running at ${url}`, `Its data is in ${settings.env.BELAY_DATA_DIR}`];
  if (founded) {
    const password = founded.password ?? '(as in BELAY_OWNER_PASSWORD)';
    lines.push('', `  Owner:    ${founded.email}`, `  Password: ${password}`);
  }
  if (founded || demo) {
    const key = await connectAgent(gateway, settings, demo);
    lines.push(
      '',
      demo
        ? 'Connect an agent to the demo:'
        : 'Connect an agent (it sees nothing until you grant it apps):',
      `  claude mcp add --transport http belay ${url}/mcp --header "Authorization: Bearer ${key}"`,
    );
  }
  if (demo) lines.push('', 'Then ask it:', ...DEMO_PROMPTS.map((prompt) => `  ${prompt}`));
  return `${lines.join('\n')}\n`;
}

async function connectAgent(
  gateway: ServiceApp,
  settings: Settings,
  demo: boolean,
): Promise<string> {
  const rpc = new RpcClient(settings);
  try {
    const owner = await gateway.get(Organizations).firstOwner();
    if (!owner) throw new Error('The first organization has no owner');
    const as = new AsOwner(rpc, { organizationId: owner.organizationId, userId: owner.id });
    const { key, minted } = mintKey(AGENT_KEY_PREFIX);
    const access = demo && {
      role: 'responder' as const,
      grant: { projects: [await addDemo(as, gateway.get(Projects), settings.env.BELAY_DATA_DIR)] },
    };
    await as.send(createConnection, {
      agent: 'Claude Code',
      name: demo ? 'demo' : 'first',
      minted,
      ...access,
    });
    return key;
  } finally {
    rpc.close();
  }
}
