/** A fault that whoever runs the command can mend. It is shown as its message alone, with no stack. */
export class StartupError extends Error {}

/** Ends the process. A `StartupError` is shown as its message, and any other with its stack. */
export function exitWithError(error: unknown): never {
  console.error(error instanceof StartupError ? error.message.replace(/^/gm, 'belay: ') : error);
  process.exit(1);
}
