import { sampleAppContract } from '../contract/sample-app-contract.js';
import { useHarness } from '../support/harness.js';
import { InProcessBelay } from '../support/in-process/in-process-belay.js';

const belay = useHarness(new InProcessBelay());

describe('the in-memory runtime keeps the contract', () => {
  sampleAppContract(belay);
});
