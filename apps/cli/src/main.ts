#!/usr/bin/env node
// Each command imports its code when it runs, so that the small ones load none of the services.
import { Command } from 'commander';
import { exitWithError, VERSION } from '#settings';
import { addAgentCommands } from './agent-commands.js';
import { addApiCommands } from './api-commands.js';
import { addOnCallCommands } from './on-call-commands.js';
import { addServerCommands } from './server-commands.js';

const belay = new Command('belay')
  .description('Lets AI agents operate running apps without being handed the keys.')
  .version(VERSION);
addServerCommands(belay);
addAgentCommands(belay);
addApiCommands(belay);
addOnCallCommands(belay);

try {
  await belay.parseAsync();
} catch (error) {
  exitWithError(error);
}
