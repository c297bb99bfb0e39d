// The main module of a check's process. It runs after the project's own preloads; check-process.ts does the work.
void (Reflect.get(globalThis, Symbol.for("msdmd.harness")) as { run(): Promise<void> }).run();
