// Runs `bun test` with a JUnit report, and sends what that says as events.
import { statSync } from "node:fs";
import { basename, dirname, join, resolve } from "node:path";
import { reportedError } from "../../../child/javascript/reported-error.js";
import { type Ride, SNAPSHOTS_WRITTEN } from "../../../child/javascript/ride.js";
import { skipped } from "../../../child/javascript/testing/registering.js";
import { errorOutcome, outcomeOfThrow, thrownOf } from "../../../child/javascript/thrown.js";
import { type JunitCase, readJunit } from "../../../languages/javascript/native/child/junit.js";
import {
  flagValue,
  openRide,
  runProgram,
  TESTS_FAILED,
  textOf,
  withoutStandIns,
} from "../../../languages/javascript/native/child/real-program.js";
import { groupBy } from "../../../model/lists/group-by.js";
import type { Outcome } from "../../../model/outcome.js";
import { regexLiteral } from "../../../model/regex-literal.js";

interface BunRun {
  ride: Ride;
  args: string[];
  startedAt: number;
  /** The lines that preload.ts wrote for the tests that are expected to fail. */
  failing: string[];
}

export async function main(): Promise<void> {
  const [program = "", ...args] = process.argv.slice(2);
  const at = args.findIndex((word) => !word.startsWith("-"));
  const ride = args[at] === "test" ? openRide("bun", program) : undefined;
  if (!ride) return void (process.exitCode = await runProgram(program, args));
  // bun writes one report, so where the project asks for its own, that one is read.
  const configured = /^\s*junit\s*=\s*["'](.+)["']/m.exec(textOf("bunfig.toml"))?.[1];
  const own = flagValue(args, "--reporter-outfile") ?? (ride.plan.selects ? undefined : configured);
  const [report, failing] = [own ?? join(ride.folder, `${ride.runner}.xml`), join(ride.folder, ride.runner)];
  const added = [
    `--preload=${join(__dirname, "bun-preload.cjs")}`,
    ...(own ? [] : ["--reporter=junit", `--reporter-outfile=${report}`]),
  ];
  const env = { ...withoutStandIns(), MSDMD_BUN_RUNNER: ride.runner, MSDMD_BUN_FAILING: failing };
  const [startedAt, earlier] = [Date.now(), writtenAt(report)];
  const code = (process.exitCode = await runProgram(program, args.toSpliced(at + 1, 0, ...added), { env }));
  const cases = writtenAt(report) === earlier ? undefined : readJunit(report);
  const run = { ride, args, startedAt, failing: textOf(failing).split("\n") };
  for (const [file, ofFile] of groupBy(cases ?? [], ({ suites }) => resolve(suites[0]!)))
    sendFile(file, ofFile, run);
  if (cases && code <= TESTS_FAILED) ride.send({ type: "runner-ended" });
}

function sendFile(file: string, cases: JunitCase[], { ride, args, startedAt, failing }: BunRun): void {
  const source = textOf(file);
  const pattern = new RegExp(flagValue(args, "--test-name-pattern", "-t") ?? "");
  const hasOnly = /\.only\b/.test(source);
  const templates = (ride.plan.files[file] ?? []).flatMap(({ target }) =>
    target.type === "registration" && target.registration.table ? target.registration : [],
  );
  ride.send({ type: "running", file });
  ride.send({ type: "collected", file, tests: [], isPartial: hasOnly });
  for (const [at, each] of cases.entries()) {
    const { line, marks } = each;
    const [key, path] = [String(at), [...each.suites.slice(1), each.name]];
    // A hook that failed, or an error between tests, is reported as a test with no line.
    if (line === undefined && marks[0]?.kind === "failure") {
      const thrown = thrownOf(errorOf(marks[0]));
      ride.send(
        cases.length === 1
          ? { type: "load-failed", file, thrown }
          : { type: "trouble", file, thrown, path: path.slice(0, -1) },
      );
      continue;
    }
    const template = templates.findLast(
      (table) => table.line <= line! && isRowOf(table.title, each.name),
    )?.title;
    ride.send({ type: "collected", file, tests: [{ key, path, line, template }] });
    // A test that a filter or `only` leaves out is reported as skipped.
    if (marks[0]?.kind === "skipped" && (hasOnly || !pattern.test(path.join(" ")))) continue;
    const isExpectedFailure =
      failing.includes(JSON.stringify([file, path.join(" ")])) ||
      /\.(?:failing|fails)/.test(source.split("\n")[line! - 1]?.replace(/["'`].*/, "") ?? "");
    ride.send({ type: "end", file, key, outcome: outcomeOf(marks, isExpectedFailure) });
  }
  if (writtenAt(join(dirname(file), "__snapshots__", `${basename(file)}.snap`)) >= startedAt) {
    ride.send({ type: "trouble", file, thrown: { message: SNAPSHOTS_WRITTEN, frames: [] } });
  }
}

function outcomeOf(marks: JunitCase["marks"], isExpectedFailure: boolean): Outcome {
  const failure = marks.find(({ kind }) => kind === "failure" || kind === "error");
  if (failure?.attributes["uncaught"]) return errorOutcome("crash", errorOf(failure), "uncaught: ");
  if (failure?.attributes["type"] === "TimeoutError" && !failure.text.includes(" at "))
    return { status: "ERROR", reason: "timeout", message: "it outlived bun's own timeout" };
  if (failure) return outcomeOfThrow(errorOf(failure));
  if (marks.some(({ kind }) => kind === "skipped")) return skipped(undefined);
  if (marks.some(({ kind }) => kind.startsWith("flaky")))
    return { status: "ERROR", reason: "flaky", message: "it passed only when bun retried it" };
  return isExpectedFailure
    ? { status: "SKIP", reason: "skipped", message: "the test is expected to fail", isExpectedFailure }
    : { status: "PASS" };
}

function errorOf({ attributes: { type = "Error", message = "" }, text }: JunitCase["marks"][number]): object {
  return reportedError(`${type}: ${message}`, text);
}

function isRowOf(template: string, title: string): boolean {
  const fixed = template.split(/%.|\$[\w.#]+/).map(regexLiteral);
  return new RegExp(`^${fixed.join("[^]*")}$`).test(title);
}

function writtenAt(file: string): number {
  return statSync(file, { throwIfNoEntry: false })?.mtimeMs ?? 0;
}
