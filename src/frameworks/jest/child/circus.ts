// Follows jest-circus through one file: keeps the wanted tests, skips the rest, and says how each ended.
import {
  type BodyRun,
  EXPECTED_TO_FAIL,
  flaky,
  outcomeOfErrors,
  SKIPPED,
  WROTE_SNAPSHOT,
} from "../../../languages/javascript/runner/child/failures.js";
import type { FileLog } from "../../../languages/javascript/runner/child/file-log.js";
import {
  type CircusEvent,
  type CircusHandler,
  type CircusState,
  type CircusTest,
  errorOf,
  isInRetriedSuite,
  isSkipped,
  pathOf,
  testsIn,
} from "./events.js";
import { onTables, retriesIn } from "./internals.js";

/** `startsEarly`: this jest starts a file's concurrent tests all at once, and announces each only later. */
export function circusListener(log: FileLog<CircusTest>, realm: object, startsEarly: boolean): CircusHandler {
  const bodies = new Map<CircusTest, BodyRun>();
  /** When a test is done, jest-circus replaces node:assert's errors with bare text. */
  const originals = new Map<CircusTest, unknown[]>();
  const firstErrors = new Map<CircusTest, unknown[]>();
  const snapshotsBefore = new Map<CircusTest, number>();
  /** Those whose suite is known. */
  const placedErrors = new Set<unknown>();
  let snapshotsWritten = (): number => 0;
  let table: { template: string; body: string | undefined } | undefined;

  function setUp({ test, expect }: Extract<CircusEvent, { name: "setup" }>["runtimeGlobals"]): void {
    if (log.ride.plannedIn(log.file).length > 0) log.installHooks(realm, test);
    snapshotsWritten = () => {
      const { added = 0, updated = 0 } = expect.getState().snapshotState ?? {};
      return added + updated;
    };
    onTables(test, (register, [title, body]) => {
      table = { template: String(title), body: (body as { name?: string } | undefined)?.name };
      try {
        return register();
      } finally {
        table = undefined;
      }
    });
  }

  function select(state: CircusState): void {
    const { selects } = log.ride;
    if (state.unhandledErrors.length > 0) log.loadFailed(errorOf(state.unhandledErrors[0]));
    log.collected();
    if (selects) Object.assign(state, { hasFocusedTests: false, testNamePattern: undefined });
    for (const test of testsIn(state.rootDescribeBlock)) {
      if (isSkipped(test)) log.end(test, SKIPPED);
      else if (test.failing && selects) log.end(test, EXPECTED_TO_FAIL);
      if (selects && (!log.isWanted(test) || test.failing)) test.mode = "skip";
      else if (startsEarly && test.concurrent && test.fn) test.fn = inTurn(test, test.fn);
    }
  }

  function inTurn(test: CircusTest, body: () => unknown): () => Promise<unknown> {
    return async () => {
      const turn = log.takeTurn(test);
      if (turn) await turn;
      try {
        return await body();
      } finally {
        log.endTurn(test);
      }
    };
  }

  function start(test: CircusTest): Promise<void> | undefined {
    const begin = (): void => {
      if (!snapshotsBefore.has(test)) snapshotsBefore.set(test, isEarly ? 0 : snapshotsWritten());
      log.start(test);
    };
    const isEarly = startsEarly && test.concurrent;
    return (isEarly ? undefined : log.takeTurn(test))?.then(begin) ?? void begin();
  }

  function done(test: CircusTest, state: CircusState): void {
    const errors = test.errors.map((error, at) => errorOf(originals.get(test)?.[at] ?? error));
    const first = firstErrors.get(test);
    if (snapshotsWritten() > snapshotsBefore.get(test)!) log.object(test, WROTE_SNAPSHOT);
    if (errors.length === 0)
      return log.end(test, test.failing ? EXPECTED_TO_FAIL : first ? flaky(first[0]) : { status: "PASS" });
    firstErrors.set(test, first ?? errors);
    const isRetried = test.invocations <= retriesIn(realm) || isInRetriedSuite(test, state);
    if (bodies.has(test) && isRetried) log.endTurn(test);
    else log.end(test, outcomeOfErrors(errors, bodies.get(test)));
  }

  function finish({ unhandledErrors }: CircusState): void {
    // Those that were due a retry, and did not get it.
    for (const [test, errors] of firstErrors) log.end(test, outcomeOfErrors(errors, bodies.get(test)));
    for (const error of unhandledErrors.map(errorOf))
      if (!placedErrors.has(error)) log.trouble("outside the test: ", error);
  }

  return (event, state) => {
    if ("test" in event && event.test && event.name !== "test_done")
      originals.set(event.test, [...event.test.errors]);
    if (event.name === "setup") setUp(event.runtimeGlobals);
    else if (event.name === "add_test" && !state.hasStarted) {
      const test = state.currentDescribeBlock.children.at(-1) as CircusTest;
      log.add(test, { path: pathOf(test), ...(table ?? { body: test.fn?.name }) });
    } else if (event.name === "run_start") select(state);
    else if (event.name === "test_fn_failure") bodies.set(event.test, { thrown: event.error });
    else if (event.name === "hook_failure" && event.hook.type === "afterAll" && event.describeBlock) {
      placedErrors.add(event.error);
      log.trouble("outside the test: ", event.error, pathOf(event.describeBlock));
    } else if (event.name === "test_done") done(event.test, state);
    else if (event.name === "run_finish") finish(state);
    else if (event.name === "test_fn_start" && event.test.errors.length === 0) bodies.set(event.test, {});
    // Early versions of jest 29 do not announce `test_started`.
    return event.name === "test_started" || event.name === "test_fn_start" ? start(event.test) : undefined;
  };
}
