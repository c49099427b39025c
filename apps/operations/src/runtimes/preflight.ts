// For `belay up --namespace`, which asks the cluster before any service has started.
export * from './kubernetes/adoption/preflight.js';
