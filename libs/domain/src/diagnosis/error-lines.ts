// These rest on what logging libraries and web servers have in common, and on no app's own wording.
// They may take too much for an error: only what an app did not log before becomes a finding.

const LEVEL_FIELD = /\b(?:level|lvl|severity|levelname|loglevel)["']?[:=] ?["']?(\w+)/i;
const LEVEL_WORD =
  /\b(TRACE|DEBUG|INFO|NOTICE|WARN(?:ING)?|ERR(?:OR)?|SEVERE|CRIT(?:ICAL)?|FATAL|PANIC)\b/;
/** The numbers are pino's and bunyan's. */
const ERROR_LEVEL = /^(?:e|severe|crit|fatal|panic|alert|[56]0$)/i;
const QUIET_LEVEL = /^(?:trace|debug|info|notice|[123]0$)/i;
const KLOG_ERROR = /^[EF]\d{4} /;

const SERVER_ERROR =
  /(?:HTTP\/[\d.]+"? |\b(?:status(?:_?code)?|code|response_code)["']?[:= ] ?["']?|\b(?:GET|POST|PUT|PATCH|DELETE) \S+ (?:-> |→ )?|\bHTTP )5\d\d\b/i;
const FAILURE_WORD =
  /(?<!\b(?:no|0) )\b(?:\w*(?:error|exception)|traceback|fatal|panic|fail(?:ed|ure|s|ing)?|refused|denied|unauthori[sz]ed|forbidden|unavailable|unreachable|timed out|timeout|deadline exceeded|cannot|can't|could not|unable to|overloaded|too many)\b(?!["']?[:=] ?(?:0|null|false|nil)\b)/i;
const ERRNO =
  /\bE(?:CONN\w+|NOTFOUND|AI_AGAIN|TIMEDOUT|HOSTUNREACH|PIPE|NOENT|NOSPC|MFILE|ACCES)\b/;

const READ_CHARACTERS = 1000;
const MOST_WORDS = 24;

export function isErrorLine(line: string): boolean {
  const text = line.slice(0, READ_CHARACTERS);
  const level = (LEVEL_FIELD.exec(text) ?? LEVEL_WORD.exec(text))?.[1] ?? '';
  if (ERROR_LEVEL.test(level) || KLOG_ERROR.test(text) || SERVER_ERROR.test(text)) return true;
  return !QUIET_LEVEL.test(level) && (FAILURE_WORD.test(text) || ERRNO.test(text));
}

/** A frame of a stack trace, or an empty line: part of the entry before it. */
export const isContinuation = (line: string): boolean => /^(?:\s|$)/.test(line);

/** What stays the same from one such line to the next: no times, ids, field names or masked values. */
export function wordsOf(line: string): string[] {
  const words = line
    .slice(0, READ_CHARACTERS)
    .replace(/•+(?:\([^()]*\))?|"[\w.@-]{1,40}":|\b[\w.]{1,40}=/g, ' ')
    .toLowerCase()
    .split(/[^\p{L}\p{N}_-]+/u)
    .filter((word) => word.length > 1 && !/\d/.test(word));
  return [...new Set(words)].slice(0, MOST_WORDS);
}

export function areAlike(one: string[], other: string[]): boolean {
  const shared = one.filter((word) => other.includes(word)).length;
  return shared >= 0.6 * (one.length + other.length - shared);
}
