// What `nest start` runs when it is given no project: all of Belay, as `belay up` does.
import { exitWithError, readSettings } from '#settings';
import { up } from './up.js';

try {
  await up(readSettings(), {});
} catch (error) {
  exitWithError(error);
}
