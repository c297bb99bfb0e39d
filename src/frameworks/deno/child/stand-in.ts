// Runs `deno test` with a JUnit report, and sends what that says as events. A plug-in inside deno could write no file
// without a permission that the project's tests do not have.
import { statSync } from "node:fs";
import { dirname, join, resolve } from "node:path";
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
import { type Outcome, worstOf } from "../../../model/outcome.js";
import { about } from "../../../model/outcome-of-tests.js";
import { configurationsFrom, tasksOf } from "../tasks.js";
import { DenoOutput } from "./progress.js";

const STEP = " > ";

export async function main(): Promise<void> {
  const [program = "", ...args] = process.argv.slice(2);
  const tests = testRunIn(args);
  const ride = tests && openRide("deno", program);
  if (!tests || !ride) return void (process.exitCode = await runProgram(program, args));
  const { words, cwd, at } = tests;
  const own = flagValue(words, "--junit-path");
  const report = own ? resolve(cwd, own) : join(ride.folder, `${ride.runner}.xml`);
  const writtenAt = (): number | undefined => statSync(report, { throwIfNoEntry: false })?.mtimeMs;
  const [earlier, progress] = [writtenAt(), new DenoOutput(ride, cwd)];
  const code = await runProgram(program, own ? args : args.toSpliced(at, 0, `--junit-path=${report}`), {
    env: withoutStandIns(),
    onOutput: progress.hear,
  });
  process.exitCode = code;
  const cases = writtenAt() === earlier ? undefined : readJunit(report);
  if (!cases) return sendUnloaded(ride);
  progress.stopClock();
  const files = new Map<string, JunitCase[]>();
  // A test's name is shorter than those of its steps, so it comes before them.
  for (const each of cases.toSorted((a, b) => a.name.length - b.name.length)) {
    const [reported, running] = [resolve(cwd, each.suites[0]!), progress.filesRunning(each.name)];
    for (const file of new Set(running.length === 0 || running.includes(reported) ? [reported] : running))
      files.set(file, [...(files.get(file) ?? []), each]);
  }
  const isFiltered = !ride.plan.selects && flagValue(words, "--filter") !== undefined;
  for (const [file, ofFile] of files) sendFile(file, ofFile, isFiltered, progress);
  for (const { file, heading, stack } of progress.uncaughtErrors()) {
    const thrown = thrownOf(reportedError(heading, stack));
    ride.send(files.has(file) ? { type: "trouble", file, thrown } : { type: "load-failed", file, thrown });
  }
  const message = doubtAbout(words, code, [...files.keys()]);
  if (message) ride.send({ type: "trouble", thrown: { message, frames: [] } });
  if (code <= TESTS_FAILED) ride.send({ type: "runner-ended" });
}

/** `words` are those of `deno test`, and `at` is where a flag for it can go among `args`. */
function testRunIn(args: string[]): { words: string[]; cwd: string; at: number } | undefined {
  const [command, name = ""] = args.filter((word) => !word.startsWith("-"));
  if (command === "test") return { words: args, cwd: process.cwd(), at: args.indexOf(command) + 1 };
  // deno starts itself for a task, past any stand-in, and adds the task's arguments to its last command.
  const [configuration] = command === "task" ? configurationsFrom(process.cwd()) : [];
  const last =
    configuration &&
    tasksOf(configuration)
      [name]?.split(/&&|\|\||[;|]/)
      .at(-1);
  if (!last || !/\bdeno test\b/.test(last) || / --(?: |$)/.test(last)) return undefined;
  return { words: [...last.split(/\s+/), ...args], cwd: dirname(configuration), at: args.indexOf(name) + 1 };
}

function sendFile(file: string, cases: JunitCase[], isFiltered: boolean, progress: DenoOutput): void {
  const { ride } = progress;
  const paths = new Map<JunitCase, string[]>();
  // A step's name starts with that of its test, which comes earlier in the report.
  for (const each of cases) {
    const parent = [...paths.keys()].findLast(({ name }) => each.name.startsWith(name + STEP));
    paths.set(
      each,
      parent ? [...paths.get(parent)!, each.name.slice((parent.name + STEP).length)] : [each.name],
    );
  }
  const source = textOf(file);
  // Steps are tests of their own only where `describe` and `it` make them. Otherwise they belong to their test.
  const hasSuites = /\bdescribe\b\s*[.(]/.test(source);
  const reported = cases.filter((each) => hasSuites || paths.get(each)!.length === 1);
  const tests = reported.map((each, at) => ({ key: String(at), path: paths.get(each)!, line: each.line }));
  ride.send({ type: "collected", file, tests, isPartial: isFiltered || /\bonly\s*[:(]/.test(source) });
  for (const [at, each] of reported.entries()) {
    // An uncaught error cancelled it.
    if (each.marks[0]?.kind === "error") continue;
    const steps = cases.filter(({ name }) => name.startsWith(each.name + STEP));
    const outcomes = [each, ...steps].flatMap((one) => {
      const outcome = outcomeOf(one);
      if (!outcome) return [];
      return one === each ? outcome : about({ key: "", path: paths.get(one)! }, outcome);
    });
    const own = outcomeOf(each);
    if (!own && !outcomes.some(({ status }) => status === "FAIL" || status === "ERROR"))
      outcomes.push({ status: "FAIL", assertion: { message: "one of its steps failed", frames: [] } });
    // A suite's own failure is that of a hook, or a leak, and concerns all its tests.
    if (hasSuites && steps.length > 0 && own && each.marks[0]?.kind === "failure")
      ride.send({ type: "trouble", file, path: paths.get(each)!, thrown: thrownOf(errorOf(each)) });
    if (progress.wasRetried(paths.get(each)![0]!))
      outcomes.push({ status: "ERROR", reason: "flaky", message: "deno had to retry it" });
    if (outcomes.length > 0) ride.send({ type: "end", file, key: String(at), outcome: worstOf(outcomes) });
  }
}

/** Undefined for a test that failed only because a step did, or that an uncaught error cancelled. */
function outcomeOf(test: JunitCase): Outcome | undefined {
  const [mark] = test.marks;
  if (!mark) return { status: "PASS" };
  if (mark.kind === "skipped") return skipped(undefined);
  const { message = "" } = mark.attributes;
  if (mark.kind === "error" || /^\d+ test steps? failed/.test(message)) return undefined;
  const error = errorOf(test);
  // The rest are deno's own objections, such as an exit or a leaked resource.
  return message.startsWith("Uncaught ") && !message.includes("attempted to exit")
    ? outcomeOfThrow(error)
    : errorOutcome("crash", error);
}

function errorOf({ marks: [mark] }: JunitCase): object {
  return reportedError(mark!.attributes["message"] ?? "", mark!.text);
}

/** Why no pass of this run can be trusted, if none can. */
function doubtAbout(words: string[], code: number, files: string[]): string | undefined {
  if (words.some((word) => /^(?:-u|--update(?:-snapshots)?)$/.test(word))) return SNAPSHOTS_WRITTEN;
  const reporter = flagValue(words, "--reporter") ?? "pretty";
  const mayRetry = flagValue(words, "--retry") || files.some((file) => /\bretry\s*:/.test(textOf(file)));
  return reporter !== "pretty" && (code !== 0 || mayRetry)
    ? `deno's ${reporter} reporter hides retries and uncaught errors: use its default reporter, and --junit-path for a report`
    : undefined;
}

/** deno writes no report where a file does not compile, or a type is wrong. */
function sendUnloaded(ride: Ride): void {
  const thrown = { message: "deno ran no test; its output says why", frames: [] };
  for (const file of ride.plan.selects ? Object.keys(ride.plan.files) : [])
    ride.send({ type: "load-failed", file, thrown });
}
