/** Kubernetes cuts the start of a generated name to this, and adds five random characters. */
const LONGEST_PREFIX = 58;
const RANDOM = '[a-z0-9]{5}';
/** A template's hash is a number, with its digits spelled as these. */
const HASH_DIGIT = '[4-9bcdf]';
const LONGEST_HASH = 10;
/** A CronJob's Job is named after the minutes since 1970, which have this many digits. */
const MINUTE_DIGITS = 8;

const literal = (name: string): string => name.replaceAll('.', '[.]');

/**
 * What the names of a workload's pods look like, as a pattern for both JavaScript and PromQL. Names
 * are all that is left of a pod that has gone.
 *
 * @param workload such as `deployment/web`
 */
export function podPattern(workload: string): string {
  const [kind, name = ''] = workload.split('/');
  if (kind === 'statefulset') return `${literal(name)}-[0-9]+`;

  const room = LONGEST_PREFIX - name.length - 1;
  if (room <= 0 || kind === 'daemonset')
    return literal(`${name}-`.slice(0, LONGEST_PREFIX)) + RANDOM;
  // A run is named by the minute of its schedule, and an indexed one has the index after that.
  if (kind === 'cronjob')
    return `${literal(name)}-${room > MINUTE_DIGITS ? `[0-9]{${MINUTE_DIGITS}}-([0-9]+-)?` : `[0-9]{${room}}`}${RANDOM}`;
  const whole = `${HASH_DIGIT}{4,${LONGEST_HASH}}-`;
  return `${literal(name)}-${room > LONGEST_HASH ? whole : `(${whole}|${HASH_DIGIT}{${room}})`}${RANDOM}`;
}
