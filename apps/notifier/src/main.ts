import { bootstrap } from '#service';

await bootstrap('notifier', {
  needs: ['BELAY_INTEGRATIONS_KEY'],
  async start(platform) {
    const { startNotifier } = await import('./index.js');
    return startNotifier(platform);
  },
});
