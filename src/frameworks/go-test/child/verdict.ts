// Reads one Go test's outcome from how it and its subtests ended, and from what they printed.
import { resolve } from "node:path";
import type { Frame, Outcome } from "../../../model/outcome.js";

export interface GoTestRecord {
  output: string;
  /** By full name, for the test and each of its subtests. */
  endings: Map<string, "pass" | "fail" | "skip">;
}

/** What `t.Error` and `t.Skip` print, with the further lines of their message. */
const LOGGED = /^ +([^\s:]+\.go):(\d+): (.*(?:\n {8,}.*)*)/gm;
const PANIC = /^(?:panic|fatal error): (.*)\n[^]*?^goroutine \d+ /m;
const STACK_FRAME = /^\t(\/.*\.go):(\d+)/gm;

export function outcomeOfTest(name: string, { output, endings }: GoTestRecord, folder: string): Outcome {
  const panic = endings.get(name) === "pass" ? undefined : panicIn(output);
  if (panic !== undefined) return outcomeOfPanic(panic, output);
  const logged = [...output.matchAll(LOGGED)];
  const said = logged.map((match) => match[3]!.replace(/\n +/g, "\n")).join("\n");
  const names = [...endings.keys()];
  const leaves = names.filter((each) => !names.some((other) => other.startsWith(`${each}/`)));
  const leavesThat = (ending: string): string[] => leaves.filter((each) => endings.get(each) === ending);

  if (endings.get(name) === "fail") {
    const [culprit = name] = leavesThat("fail");
    const frames = logged
      .toReversed()
      .map(([, file, line]): Frame => ({ file: resolve(folder, file!), line: Number(line) }));
    const message = `${culprit === name ? "" : `${culprit}: `}${said || output.replace(/^(?:===|---) .*\n/gm, "").trim()}`;
    return { status: "FAIL", assertion: { message, frames } };
  }
  const skipped = leavesThat("skip");
  // Go calls a test passed even if it skipped every one of its subtests.
  if (endings.get(name) === "skip" || skipped.length === leaves.length)
    return { status: "SKIP", reason: "skipped", message: said || "the test was skipped" };
  return skipped.length === 0
    ? { status: "PASS" }
    : {
        status: "PASS",
        note: `${skipped.length} of ${leaves.length} subtests skipped, such as ${skipped[0]}`,
      };
}

export function panicIn(output: string): string | undefined {
  return PANIC.exec(output)?.[1]!.replace(/ \[recovered.*\]$/, "");
}

function outcomeOfPanic(panic: string, output: string): Outcome {
  const message = `panic: ${panic}`;
  const frames = [...output.matchAll(STACK_FRAME)].map(([, file, line]): Frame => ({
    file: file!,
    line: Number(line),
  }));
  if (panic.startsWith("test timed out")) return { status: "ERROR", reason: "timeout", message };
  if (panic.includes("os.Exit(0)")) return { status: "ERROR", reason: "crash", message, frames };
  return {
    status: "ERROR",
    reason: "exception",
    message,
    frames,
    thrown: panic.startsWith("runtime error") ? { name: "runtime.Error", slip: panic } : { name: "panic" },
  };
}
