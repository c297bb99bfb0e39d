// The events and the tree of tests that jest-circus shows to a test environment.
type Mode = "skip" | "only" | "todo" | undefined;

export interface CircusBlock {
  name: string;
  mode: Mode;
  parent?: CircusBlock;
  children: (CircusBlock | CircusTest)[];
}

export interface CircusTest {
  name: string;
  mode: Mode;
  parent: CircusBlock;
  fn?: () => unknown;
  concurrent: boolean;
  failing: boolean;
  invocations: number;
  errors: unknown[];
}

export interface CircusState {
  rootDescribeBlock: CircusBlock;
  currentDescribeBlock: CircusBlock;
  hasStarted: boolean;
  unhandledErrors: unknown[];
  describeRetryOptions?: { has(block: CircusBlock): boolean };
}

interface CircusGlobals {
  test: (...args: unknown[]) => unknown;
  expect: { getState(): { snapshotState?: { added: number; updated: number } } };
}

export type CircusEvent =
  | { name: "setup"; runtimeGlobals: CircusGlobals }
  | { name: "add_test" | "run_start" | "run_finish" }
  | { name: "test_started" | "test_fn_start" | "test_done"; test: CircusTest }
  | { name: "test_fn_failure"; test: CircusTest; error: unknown }
  | {
      name: "hook_failure";
      hook: { type: string };
      error: unknown;
      test?: CircusTest;
      describeBlock?: CircusBlock;
    };

export type CircusHandler = (event: CircusEvent, state: CircusState) => Promise<void> | undefined;

export function testsIn({ children }: CircusBlock): CircusTest[] {
  return children.flatMap((child) => ("children" in child ? testsIn(child) : child));
}

/** The titles of its suites, and then its own. The file's root block has none. */
export function pathOf({ name, parent }: CircusBlock | CircusTest): string[] {
  return parent ? [...pathOf(parent), name] : [];
}

export function isSkipped({ mode, parent }: CircusBlock | CircusTest): boolean {
  return mode === "skip" || mode === "todo" || (!!parent && isSkipped(parent));
}

/** jest-circus pairs what was thrown with an error that marks where the test was registered. */
export function errorOf(recorded: unknown): unknown {
  return Array.isArray(recorded) ? recorded[0] : recorded;
}

/** Whether a suite around it is to be tried again as a whole if any of its tests fails. */
export function isInRetriedSuite({ parent }: CircusBlock | CircusTest, state: CircusState): boolean {
  return !!parent && (!!state.describeRetryOptions?.has(parent) || isInRetriedSuite(parent, state));
}
