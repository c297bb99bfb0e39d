// nx's executors call a runner as a library, in a process that nx starts for the task.

/** In such a process, calls `listener` with the executor's file just before that file is loaded. */
export function beforeNxExecutor(executor: RegExp, listener: (file: string) => void): void {
  if (!/\/nx\/.*\/run-executor\.js$/.test(process.argv[1] ?? "")) return;
  const load = require.extensions[".js"];
  require.extensions[".js"] = (module, file): unknown => {
    if (executor.test(file)) listener(file);
    return load(module, file);
  };
}
