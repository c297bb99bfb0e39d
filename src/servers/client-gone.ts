// Waits until a server on stdio has nobody left to serve.
export function untilClientIsGone(interrupted: AbortSignal): Promise<void> {
  return new Promise((resolve) => {
    const gone = (): void => resolve();
    process.stdin.on("end", gone).on("close", gone);
    process.stdout.on("error", gone);
    interrupted.addEventListener("abort", gone);
  });
}
