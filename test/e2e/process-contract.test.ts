import { sampleAppContract } from '../contract/sample-app-contract.js';
import { useBelay } from '../support/belay.js';

const belay = useBelay();

describe('the process runtime keeps the contract', () => {
  sampleAppContract(belay);
});
