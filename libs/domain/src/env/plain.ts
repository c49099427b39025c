import type { App } from '../apps/app.js';

/** The app's own variables, and those that a ConfigMap gives it. Never one from a Secret. */
export const mayBePlain = (
  { env, workload }: Pick<App, 'env' | 'workload'>,
  name: string,
): boolean =>
  Object.hasOwn(env.variables, name) || Object.hasOwn(workload?.facts.configured ?? {}, name);

const EVERYDAY =
  /(?:^|_)(?:HOST(?:NAME)?|PORT|ADDR(?:ESS)?|ENV(?:IRONMENT)?|STAGE|MODE|LEVEL|FORMAT|REGION|ZONE|TZ|TIMEZONE|LANG|LOCALE|TIMEOUT(?:_MS|_SECONDS)?|INTERVAL|RETRIES|WORKERS|THREADS|SIZE|VERSION|ENABLED|DEBUG|NAMESPACE|(?:APP|SERVICE|DB|DATABASE|QUEUE|BUCKET)_NAME)$/i;
const NEVER_EVERYDAY = /PASS|SECRET|TOKEN|KEY|CREDENTIAL|AUTH|PRIVATE|SALT/i;

/** Everyday settings, by their names alone, so that a suggestion tells nothing of a value. */
export const suggestedPlain = ({ env, workload }: App): string[] =>
  Object.keys({ ...workload?.facts.configured, ...env.variables })
    .filter(
      (name) => EVERYDAY.test(name) && !NEVER_EVERYDAY.test(name) && !env.plain.includes(name),
    )
    .sort();
