// msdmd's own small runner: it loads one file, and calls the plain functions and witnesses that checks name in it.
import { createRequire } from "node:module";
import { pathToFileURL } from "node:url";
import { outcomeOfThrow, thrownOf } from "../thrown.js";
import type { Adapter } from "./adapter.js";
import type { Recorder } from "./recorder.js";

/** Where the file uses a framework, each function runs as a test of it, so that the file's hooks apply. */
export async function runPlainFunctions(file: string, recorder: Recorder, adapter: Adapter): Promise<void> {
  const [, format] = process.argv.splice(2);
  const neverLoaded = (): void =>
    recorder.refuse(file, { status: "ERROR", reason: "crash", message: "its top-level await never settled" });
  process.once("beforeExit", neverLoaded);
  try {
    if (format === "commonjs") createRequire(file)(file);
    else await import(pathToFileURL(file).href);
  } catch (error) {
    recorder.loadFailed(file, thrownOf(error));
    console.error(error);
    process.exit(1);
  }
  process.off("beforeExit", neverLoaded);
  for (const plain of recorder.plainFunctions(file)) {
    if (adapter.runAsTest?.(plain)) continue;
    await plain.recording.begin();
    plain.recording.end(await plain.body().then(() => ({ status: "PASS" }) as const, outcomeOfThrow));
  }
}
