import { type EnvProblem, MAX_ENV_PROBLEMS, Refusal } from '#contracts';
import type { App } from '../apps/app.js';
import { decideEnvChange, type EnvRequest } from './decide.js';
import { countRefusal } from './rules.js';

/**
 * All that would keep a person from setting these values. It asks the rule that decides the change,
 * again and again without the names that it refuses. An open job is no problem: it will end.
 */
export function envProblems(app: App, asked: Pick<EnvRequest, 'set' | 'pause'>): EnvProblem[] {
  const idle = { ...app, job: null };
  const request = { ...asked, remove: [], jobId: '', protected: false, at: '' };
  const problems: EnvProblem[] = [];
  let { set } = asked;
  while (set.length > 0 && problems.length < MAX_ENV_PROBLEMS) {
    const refusal =
      countRefusal(set) ?? decideEnvChange(idle, { ...request, set, actor: { type: 'system' } });
    if (!(refusal instanceof Refusal)) break;
    const { names = [] } = refusal.details;
    const message = refusal.message.replace(' Nothing was changed.', '');
    const left = set.filter(({ name }) => !names.includes(name));
    if (left.length === set.length) return [...problems, { message }];
    problems.push(...names.map((name) => ({ name, message })));
    set = left;
  }
  return problems;
}
