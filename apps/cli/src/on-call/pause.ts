import { AgentsStatus, links } from '#contracts';
import { StartupError } from '#settings';
import { askApi, belayUrl } from '../api.js';
import { type Output, print } from '../output.js';

const whereToResume = (): string =>
  `Resume them at ${belayUrl()}${links.agents()}, with your password or a new sign-in.`;

function show(output: Output, answer: AgentsStatus): void {
  const { pause: since } = answer;
  const text = since
    ? `All agents are paused, by ${since.by.name} at ${since.at}. They can still read and escalate. ${whereToResume()}`
    : 'Agents are not paused.';
  print(output, answer, text);
}

export const pause = async (output: Output): Promise<void> =>
  show(output, await askApi(AgentsStatus, 'POST', '/agents/pause'));

export const status = async (output: Output): Promise<void> =>
  show(output, await askApi(AgentsStatus, 'GET', '/agents/status'));

export function resume(): never {
  throw new StartupError(
    `No key can resume agents, since an agent may find a key. ${whereToResume()}`,
  );
}
