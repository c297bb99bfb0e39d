// Counts what one test file printed. A test that failed only for want of a toolchain counts as skipped.
import { Parser, type Result } from "tap-parser";

/** What `missingToolchain` in tests/support/toolchains.ts throws, followed by how to get the toolchain. */
const MISSING = /^(?:Error: )?missing toolchain: (.*)/m;

export interface Tally {
  passed: number;
  failed: number;
  /** For each skipped test, how to get what it needs. A file that stops as it loads counts once. */
  skipped: string[];
}

type TapEvent = ["child", TapEvent[]] | ["assert", Result] | ["other"];

/** `lacking` is a toolchain that a process of the file looked for in vain. It accounts for any failure. */
export function tallyOf(stdout: string, stderr: string, exitedWell: boolean, lacking?: string): Tally {
  const tally: Tally = { passed: 0, failed: 0, skipped: [] };
  const countFailure = (causes: string[]): void => {
    const remedies = causes.map((cause) => MISSING.exec(cause)?.[1] ?? lacking);
    if (remedies.every(Boolean)) tally.skipped.push(remedies[0]!);
    else tally.failed++;
  };
  for (const { result, causes } of testsIn(Parser.parse(stdout) as TapEvent[])) {
    if (causes.length > 0) countFailure(causes);
    else if (!result.skip && !result.todo) tally.passed++;
  }
  // A file that crashed or ran nothing has failed, whatever it printed.
  if (tally.failed + tally.skipped.length === 0 && (!exitedWell || tally.passed === 0))
    countFailure([stderr]);
  return tally;
}

/** Each test, with the names of the innermost assertions that failed in it. */
function* testsIn(events: TapEvent[]): Generator<{ result: Result; causes: string[] }> {
  let inner: string[] = [];
  for (const event of events) {
    if (event[0] === "child") inner = [...testsIn(event[1])].flatMap(({ causes }) => causes);
    if (event[0] !== "assert") continue;
    const result = event[1];
    const hasFailed = !result.ok && !result.todo;
    yield { result, causes: !hasFailed ? [] : inner.length > 0 ? inner : [result.name] };
    inner = [];
  }
}
