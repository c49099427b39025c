import { bootstrap } from '#service';

await bootstrap('operations', {
  needs: ['BELAY_ENCRYPTION_KEY', 'BELAY_SERVICE_TOKEN', 'BELAY_OPERATIONS_ADDRESS'],
  async start(platform) {
    const { startOperations } = await import('./index.js');
    return (await startOperations(platform)).app;
  },
});
