// Follows jest-circus through one file: keeps the requested tests, skips the rest, and says how each ended.
import { flaky, outcomeOfErrors } from "../../../child/javascript/runner/failures.js";
import type { Link } from "../../../child/javascript/runner/link.js";
import { Tally } from "../../../child/javascript/runner/tally.js";

interface Block {
  name: string;
  parent?: Block;
  children: (Block | Test)[];
}

interface Test {
  name: string;
  parent: Block;
  fn?: Callable;
  mode: "skip" | "only" | "todo" | undefined;
  failing: boolean;
  invocations: number;
  errors: unknown[];
}

interface State {
  rootDescribeBlock: Block;
  currentDescribeBlock: Block;
  hasStarted: boolean;
  hasFocusedTests: boolean;
  testNamePattern: unknown;
  unhandledErrors: unknown[];
}

type Callable = (...args: unknown[]) => unknown;

type Event =
  | { name: "setup"; runtimeGlobals: { test: Callable } }
  | { name: "test_fn_failure" | "hook_failure"; test: Test | undefined }
  | { name: "add_test" | "run_start" | "run_finish" }
  | { name: "test_start" | "test_fn_start" | "test_done" | "test_skip" | "test_todo"; test: Test };

export type CircusHandler = (event: Event, state: State) => Promise<void> | undefined;

export function circusListener(link: Link, realm: object): CircusHandler {
  const tally = new Tally<Test>(link);
  const begun = new Set<Test>();
  /** When a test is done, jest-circus replaces node:assert's errors with bare text. */
  const originals = new Map<Test, unknown[]>();
  const firstErrors = new Map<Test, unknown[]>();
  let table: { title: string; body: string | undefined } | undefined;

  function setUp(test: Callable): void {
    link.reportStrayErrors();
    tally.installHooks(realm, test);
    onTables(test, (register, args) => {
      table = { title: String(args[0]), body: (args[1] as Callable | undefined)?.name };
      try {
        return register(...args);
      } finally {
        table = undefined;
      }
    });
  }

  function select(state: State): void {
    if (state.unhandledErrors.length > 0) link.loadFailed(errorOf(state.unhandledErrors[0]));
    state.hasFocusedTests = false;
    state.testNamePattern = undefined;
    for (const test of testsIn(state.rootDescribeBlock)) {
      if (test.failing) tally.skip(test, "the test is expected to fail");
      if (!tally.isWaiting(test)) test.mode = "skip";
    }
  }

  function done(test: Test): void {
    const errors = test.errors.map((error, at) => errorOf(originals.get(test)?.[at] ?? error));
    const first = firstErrors.get(test);
    if (errors.length === 0) return tally.end(test, first ? flaky(first[0]) : { status: "PASS" });
    firstErrors.set(test, first ?? errors);
    const retries = Number(Reflect.get(realm, Symbol.for("RETRY_TIMES")) ?? 0);
    if (!(begun.has(test) && test.invocations <= retries))
      tally.end(test, outcomeOfErrors(errors, begun.has(test)));
  }

  async function finish({ unhandledErrors }: State): Promise<void> {
    // Those that were due a retry, and did not get it.
    for (const [test, errors] of firstErrors) tally.end(test, outcomeOfErrors(errors, begun.has(test)));
    for (const error of unhandledErrors) link.trouble("outside the test: ", errorOf(error));
    await tally.close();
  }

  return (event, state) => {
    if ("test" in event && event.test && event.name !== "test_done")
      originals.set(event.test, [...event.test.errors]);
    if (event.name === "setup") setUp(event.runtimeGlobals.test);
    else if (event.name === "add_test" && !state.hasStarted) {
      const test = state.currentDescribeBlock.children.at(-1) as Test;
      const { name, fn, parent } = test;
      tally.sight(test, { name, suites: suitesOf(parent), ...(table ?? { title: name, body: fn?.name }) });
    } else if (event.name === "run_start") select(state);
    else if (event.name === "test_start") tally.start(event.test);
    else if (event.name === "test_fn_start" && event.test.errors.length === 0) begun.add(event.test);
    else if (event.name === "test_skip" || event.name === "test_todo") tally.skip(event.test);
    else if (event.name === "test_done") done(event.test);
    return event.name === "run_finish" ? finish(state) : undefined;
  };
}

/** jest-circus hears only of a table's rows, so the template is taken from `each`, on `test` and all its modifiers. */
function onTables(test: Callable, around: (register: Callable, args: unknown[]) => unknown): void {
  const variants = new Set([test]);
  for (const variant of variants) {
    for (const [name, member] of Object.entries(variant) as [string, Callable][]) {
      if (name !== "each") variants.add(member);
      else
        Reflect.set(variant, name, (...rows: unknown[]) => {
          const register = member(...rows) as Callable;
          return (...args: unknown[]) => around(register, args);
        });
    }
  }
}

function testsIn({ children }: Block): Test[] {
  return children.flatMap((child) => ("children" in child ? testsIn(child) : child));
}

function suitesOf({ name, parent }: Block): string[] {
  return parent ? [...suitesOf(parent), name] : [];
}

/** jest-circus pairs what was thrown with an error that marks where the test was registered. */
function errorOf(recorded: unknown): unknown {
  return Array.isArray(recorded) ? recorded[0] : recorded;
}
