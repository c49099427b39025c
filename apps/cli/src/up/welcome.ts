import { type AgentRole, createConnection, type Grant } from '#contracts';
import { RpcClient } from '#rpc';
import { AGENT_KEY_PREFIX, mintKey } from '#secrets';
import type { NewOwner, ServiceApp } from '#service';
import type { Settings } from '#settings';
import { Organizations, Projects } from '#store';
import { AsOwner } from './as-owner.js';
import { addDemo, DEMO_PROMPTS } from './demo.js';
import { adoptNamespaces, type OwnCluster } from './namespaces.js';

/** What a start sets up for an agent. */
interface Offer {
  lines: string[];
  heading: string;
  connection: { name: string; role?: AgentRole; grant?: Partial<Grant> };
  prompts: string[];
}

const NO_APPS: Offer = {
  lines: [],
  heading: 'Connect an agent (it sees nothing until you grant it apps):',
  connection: { name: 'first' },
  prompts: [],
};

export function opening(settings: Settings, founded?: NewOwner, logFile?: string): string {
  const lines = [
    '',
    `Belay is running at ${settings.publicUrl}`,
    `Its data is in ${settings.env.BELAY_DATA_DIR}`,
  ];
  if (logFile) lines.push(`Its log is ${logFile}`);
  if (founded && !settings.env.BELAY_PASSWORD_SIGN_IN) {
    lines.push('', 'Passwords are off: sign in with single sign-on.');
  } else if (founded) {
    const password = founded.password ?? '(as in BELAY_OWNER_PASSWORD)';
    lines.push('', `  Owner:    ${founded.email}`, `  Password: ${password}`);
  }
  return lines.join('\n');
}

/** Sets up what was asked for, and connects an agent to it. A key is shown only once, so each such start makes a connection. */
export async function invitation(
  gateway: ServiceApp,
  settings: Settings,
  wanted: OwnCluster | 'demo' | undefined,
): Promise<string> {
  const rpc = new RpcClient(settings);
  try {
    const owner = await gateway.get(Organizations).firstOwner();
    if (!owner) throw new Error('The first organization has no owner');
    const as = new AsOwner(rpc, { organizationId: owner.organizationId, userId: owner.id });
    const { lines, heading, connection, prompts } =
      wanted === 'demo'
        ? await offerDemo(as, gateway, settings)
        : wanted
          ? await offerCluster(as, gateway, wanted)
          : NO_APPS;

    const { key, minted } = mintKey(AGENT_KEY_PREFIX);
    await as.send(createConnection, { agent: 'Claude Code', minted, ...connection });
    const command = `claude mcp add --transport http belay ${settings.publicUrl}/mcp --header "Authorization: Bearer ${key}"`;
    const parts = [
      lines,
      [heading, `  ${command}`],
      prompts.length > 0 ? ['Then ask it:', ...prompts.map((prompt) => `  ${prompt}`)] : [],
    ];
    return parts
      .filter((part) => part.length > 0)
      .map((part) => `\n${part.join('\n')}`)
      .join('\n');
  } finally {
    rpc.close();
  }
}

async function offerDemo(as: AsOwner, gateway: ServiceApp, { env }: Settings): Promise<Offer> {
  const projects = [await addDemo(as, gateway.get(Projects), env.BELAY_DATA_DIR)];
  return {
    lines: [],
    heading: 'Connect an agent to the demo:',
    connection: { name: 'demo', role: 'maintainer', grant: { projects } },
    prompts: DEMO_PROMPTS,
  };
}

async function offerCluster(as: AsOwner, gateway: ServiceApp, cluster: OwnCluster): Promise<Offer> {
  const { environments, lines } = await adoptNamespaces(as, gateway, cluster);
  return {
    lines,
    heading: 'Connect an agent:',
    connection: { name: 'laptop', role: 'responder', grant: { environments } },
    prompts: ['Is anything wrong with my apps on Belay? Find out why, and propose a repair.'],
  };
}
