// One small process for each running app. It outlives Belay, so that after a crash of Belay the
// app still has somewhere to write, is still restarted, and can be found again.
import { json } from 'node:stream/consumers';
import type { Launch } from './folder.js';
import { AppKeeper } from './keeper.js';

const stopping = new AbortController();
process.on('SIGTERM', () => stopping.abort());

// A supervisor that died before it could claim the folder sent nothing, and this ends here.
const launch = (await json(process.stdin)) as Launch;
await new AppKeeper(launch, stopping.signal).keep();
process.exit(0);
