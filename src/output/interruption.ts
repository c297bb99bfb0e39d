// Lets a long job wind down on Ctrl-C, and gives the exit code that a shell expects of it.
const EXIT_CODES = { SIGHUP: 129, SIGINT: 130, SIGTERM: 143 };

export async function interruptibly(job: (signal: AbortSignal) => Promise<number>): Promise<number> {
  const controller = new AbortController();
  const handlers = Object.entries(EXIT_CODES).map(
    ([name, code]) => [name, (): void => controller.abort(code)] as const,
  );
  for (const [name, handler] of handlers) process.on(name, handler);
  try {
    const code = await job(controller.signal);
    return controller.signal.aborted ? (controller.signal.reason as number) : code;
  } finally {
    for (const [name, handler] of handlers) process.off(name, handler);
  }
}
