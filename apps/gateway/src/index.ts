import { createService, type Platform, type ServiceApp } from '#service';
import { AlertsEndpoint } from './alerts/endpoint.js';
import { setUpApi } from './api/set-up.js';
import { serveConsole } from './console/serve.js';
import { GatewayModule } from './gateway.module.js';
import { McpEndpoint } from './mcp/endpoint.js';
import { ModelsEndpoint } from './models/endpoint.js';
import { OAuthEndpoints } from './oauth/endpoints.js';

export async function startGateway(platform: Platform): Promise<ServiceApp> {
  const app = await createService(GatewayModule, platform);
  await setUpApi(app);
  const http = app.getHttpAdapter().getInstance();
  await http.register(app.get(McpEndpoint).plugin);
  await http.register(app.get(ModelsEndpoint).plugin);
  await http.register(app.get(OAuthEndpoints).plugin);
  await http.register(app.get(AlertsEndpoint).plugin);
  await serveConsole(app);
  return app.init();
}
