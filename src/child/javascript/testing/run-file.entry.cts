// The main module of a plain batch, which is given a test file and its format. It runs after the project's own preloads.
void (Reflect.get(globalThis, Symbol.for("msdmd.harness")) as { run(): Promise<void> }).run();
