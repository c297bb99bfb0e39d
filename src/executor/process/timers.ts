// Timers for deadlines.

/** Lets waiting input be read before `action`, so that a busy msdmd never blames a punctual child. Returns the cancel. */
export function afterPatiently(milliseconds: number, action: () => void): () => void {
  let immediate: NodeJS.Immediate | undefined;
  const timer = setTimeout(() => (immediate = setImmediate(action)), Math.min(milliseconds, 2 ** 31 - 1));
  return () => {
    clearTimeout(timer);
    clearImmediate(immediate);
  };
}

/** Waits for the promise, but no longer than this. */
export function within(milliseconds: number, promise: Promise<unknown>): Promise<void> {
  return new Promise((resolve) => {
    const cancel = afterPatiently(milliseconds, resolve);
    void promise.then(() => {
      cancel();
      resolve();
    });
  });
}
