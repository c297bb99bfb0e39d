// Prints what the test binary would have printed, had msdmd not asked it for every event.
import type { GoEvent } from "./results.js";

const PROGRESS = /^(?:=== (?:RUN|PAUSE|CONT|NAME)|\s*--- (?:PASS|SKIP):)/;
const FROM_LOG = /^ {4}/;

export interface Echo {
  bytes(this: void, chunk: Buffer): void;
  event(event: GoEvent): void;
}

/** `verbosity` is the value that go test gave -test.v: "test2json" for -json, "true" for -v. */
export function echoFor(verbosity: string | undefined): Echo {
  const print = (text: string | Buffer): void => void process.stdout.write(text);
  if (verbosity === "test2json") return { bytes: print, event: () => {} };
  if (verbosity === "true") return { bytes: () => {}, event: ({ Output = "" }) => print(Output) };

  // Without -v, what a test logs is shown only if it fails, below the line that says so.
  const logged = new Map<string, string>();
  return {
    bytes: () => {},
    event({ Test, Output = "" }) {
      if (PROGRESS.test(Output)) return;
      if (Test === undefined) return print(Output);
      if (/^\s*--- FAIL:/.test(Output)) {
        const indent = "    ".repeat(Test.split("/").length - 1);
        print((Output.trimStart() + (logged.get(Test) ?? "")).replace(/^(?=.)/gm, indent));
      } else if (FROM_LOG.test(Output)) logged.set(Test, (logged.get(Test) ?? "") + Output);
      else print(Output);
    },
  };
}
