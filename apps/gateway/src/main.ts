import { bootstrap, createFirstOwner } from '#service';
import { Organizations } from '#store';

await bootstrap('gateway', {
  needs: ['BELAY_INTEGRATIONS_KEY', 'BELAY_SERVICE_TOKEN', 'BELAY_OPERATIONS_ADDRESS'],
  async start(platform) {
    const { startGateway } = await import('./index.js');
    const app = await startGateway(platform);
    const owner = await createFirstOwner(app.get(Organizations), platform.settings);
    if (owner?.password && platform.settings.env.BELAY_PASSWORD_SIGN_IN) {
      console.error(`Sign in as ${owner.email} with the password ${owner.password}`);
    }
    return app;
  },
});
