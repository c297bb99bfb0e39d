// Adds the compiler's verdict to each check that asserts something about types, once the runner has run its tests.
import { readdirSync, readFileSync } from "node:fs";
import type { CallTarget } from "../../../../../model/graph.js";
import type { Outcome } from "../../../../../model/outcome.js";
import type { CollectedTest, RideEvent } from "../../../../../model/protocol/ride.js";
import { isNamedBy } from "../../../../../model/test-id.js";
import { isProjectFile } from "../../../../../child/javascript/callers.js";
import { earlierRead } from "../../../../../child/javascript/observe.js";
import type { CurrentRide } from "../current-ride.js";
import { SKIPPED } from "../failures.js";
import { type CheckerSettings, Compiler } from "./compilation.js";
import { verdictOn } from "./verdict.js";
import { TYPE_ASSERTION, type TypedTest, WrittenTests } from "./written-tests.js";

/** A test file that the runner has dealt with. */
export interface TypedFile extends CheckerSettings {
  file: string;
  /** The runner's configuration has it type-checked, so all its tests are about types. */
  isTypeTest?: boolean;
  /** For a type test, the project that holds it. */
  environment?: string | undefined;
}

const TYPESCRIPT = /\.[cm]?tsx?$/;
const SIGN_OF_LIFE_MS = 5000;

export async function checkTypes(ride: CurrentRide, files: TypedFile[], scratch: string): Promise<void> {
  const compiler = new Compiler(scratch);
  let events: RideEvent[] | undefined;
  for (const typed of files.filter(({ file }) => ride.plannedIn(file).length > 0)) {
    const { file, isTypeTest } = typed;
    const text = readFileSync(file, "utf8").replace(/^\uFEFF/, "");
    if (!isTypeTest && !TYPE_ASSERTION.test(text)) continue;
    const written = new WrittenTests(file, text);
    let compilation: ReturnType<typeof compile> | undefined;
    for (const [at, { target }] of ride.plannedIn(file).entries()) {
      const test = written.of(target);
      if (!test || !(isTypeTest || test.mentionsTypes)) continue;
      const environments = isTypeTest
        ? [typed.environment]
        : whereItPassed((events ??= eventsOf(ride)), file, target);
      if (environments.length === 0) continue;
      let outcome: Outcome;
      if (isTypeTest && test.isSkipped) outcome = SKIPPED;
      else if (!isTypeTest && !test.needsCompiler)
        outcome = unchecked(test, "beside other assertions it only silences the compiler");
      else {
        const compiled = await (compilation ??= compile(ride, compiler, typed, text));
        outcome =
          typeof compiled === "string"
            ? unchecked({ hasOnlyTypeAssertions: isTypeTest || test.hasOnlyTypeAssertions }, compiled)
            : verdictOn(file, test, written, compiled.errors);
      }
      if (!isTypeTest && outcome.status === "PASS" && !outcome.note) continue;
      for (const environment of environments) {
        const key = `types ${environment} ${at}`;
        ride.send({ type: "collected", file, environment, tests: [{ ...testNamedBy(target), key }] });
        ride.send({ type: "end", file, environment, key, outcome });
      }
    }
  }
}

async function compile(
  ride: CurrentRide,
  compiler: Compiler,
  typed: TypedFile,
  text: string,
): ReturnType<Compiler["compile"]> {
  const { file } = typed;
  if (!TYPESCRIPT.test(file) || /^\s*\/\/+\s*@ts-nocheck/m.test(text))
    return "the compiler leaves JavaScript, and a file with @ts-nocheck, unchecked";
  // msdmd ends a runner that stays silent for long, and a large project takes long to check.
  const timer = setInterval(() => ride.send({ type: "waiting" }), SIGN_OF_LIFE_MS);
  const compiled = await compiler.compile(file, typed);
  clearInterval(timer);
  for (const path of typeof compiled === "string" ? [] : compiled.inputs)
    if (isProjectFile(ride.top, path)) ride.send({ ...earlierRead(path), files: [file] });
  return compiled;
}

function unchecked(
  { hasOnlyTypeAssertions }: Pick<TypedTest, "hasOnlyTypeAssertions">,
  why: string,
): Outcome {
  return hasOnlyTypeAssertions
    ? {
        status: "ERROR",
        reason: "unsupported",
        message: `it asserts only types, which cannot be checked: ${why}`,
      }
    : { status: "PASS", note: `what it says of types was not checked: ${why}` };
}

/** The tests may have run in workers, whose events are all that this process can know of them. */
function eventsOf({ ticket: { folder, runner } }: CurrentRide): RideEvent[] {
  return readdirSync(`${folder}/events`)
    .flatMap((name) => readFileSync(`${folder}/events/${name}`, "utf8").split("\n").slice(0, -1))
    .filter((line) => line.includes(runner) && !line.startsWith('{"type":"observed"'))
    .map((line) => JSON.parse(line) as RideEvent);
}

function whereItPassed(events: RideEvent[], file: string, target: CallTarget): (string | undefined)[] {
  const own = events.filter((event) => "file" in event && event.file === file);
  const tests = own.flatMap((event) => (event.type === "collected" ? event.tests : []));
  const keys = new Set(tests.filter((test) => isNamedBy(target, test)).map(({ key }) => key));
  const passes = own.filter(
    (event) => event.type === "end" && event.outcome.status === "PASS" && keys.has(event.key),
  );
  return [...new Set(passes.map(({ environment }) => environment))];
}

/** The compiler's verdict is reported as one more test that the check names. */
function testNamedBy(target: CallTarget): Omit<CollectedTest, "key"> {
  if (target.type === "function") return { path: target.name.split("."), isFunction: true };
  if (target.type === "suite") return { path: [...target.path.map((title) => title ?? ""), "its types"] };
  const { suites, title, table, passes } = target.registration;
  return { path: [...suites.map((each) => each ?? ""), title], template: table && title, body: passes };
}
