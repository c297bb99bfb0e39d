// What the parser learns from one file, without running it.
import type { Declaration } from "./declaration.js";

/** `support` files sit in a test folder without a test's name; `harness` tests prove no product contract. */
export type Role = "source" | "test" | "support" | "harness";

export interface SourceFacts {
  file: string;
  role: Role;
  contracts: Declaration[];
  checks: Declaration[];
  problems: SourceProblem[];
  /** Present for files that may hold checks. */
  outline?: Outline;
  /** There is no code to make a promise about: the file is blank, or only declares types. */
  hollow?: true;
  /** A digest of the settings and imports that the outline was made with. Absent where there were none. */
  surroundings?: string;
  /** What its language lets other files import from it. Present once one of them has asked. */
  exports?: unknown;
}

export interface SourceProblem {
  kind: "malformed-block" | "unreadable-file" | "ignored-line";
  line: number;
  message: string;
  remedy: string;
}

export interface Outline {
  callables: Callable[];
  registrations: RegisteringCall[];
  suites: Suite[];
  /** The framework that it imports, or "globals" where it calls `test()` or the like without importing a known one. */
  framework?: string;
  /** References to what other files define, on which its tests depend. */
  imports?: string[];
  /** Each call of another file's function outside a test, which may register tests there. */
  borrows?: (Place & { reference: string })[];
}

/** Where a test or a suite stands when it runs. */
export interface Place {
  /** The index of the innermost suite around it. */
  suite?: number;
  /** It stands in a function whose callers are not known, so more suites may enclose it. */
  floats?: true;
  /** The names under which the file exports that function. */
  exportedAs?: string[];
}

/** A `describe` or a test class. One in a function that is called from two suites is listed twice. */
export interface Suite extends Place {
  /** The title or name, or the expression or template that makes it. */
  title: string;
  computed?: true;
  line: number;
}

interface FoundTest {
  /** Of its body, without regard to white space, so that it can be recognised under another title. */
  fingerprint?: string;
  /** Found only by following an import, an assignment or a setting. It never takes a name from a plainer test. */
  indirect?: true;
}

export interface RegisteringCall extends Registration, FoundTest {
  /** Several where it stands in a function that several suites call. */
  places: Place[];
}

export interface Callable extends FoundTest {
  /** What follows `self::`: `test_total`, `TestCart.test_total`. */
  name: string;
  line: number;
  /** For a method, the index of its class among the suites. */
  suite?: number;
  /** The expression that reaches it from the end of its file, where that is not `name`. */
  binding?: string;
  /** A test runner or the convention treats it as a test, so it needs a declaration. */
  executable: boolean;
  obstacle?: Obstacle;
  /** Where it stands inside the product's code, as a doctest does. A call may also name it by one of its aliases. */
  embedded?: { start: number; end: number; aliases: string[] };
}

/** Why the executor cannot call something. */
export type Obstacle = "nested" | "generator" | "parameters" | "fixture" | "not-collected" | "not-a-function";

export interface Registration {
  /** The title, or the expression that computes it. */
  title: string;
  computed?: true;
  line: number;
  /** Titles of the enclosing `describe` calls, outermost first; null where one is computed or a table. */
  suites: (string | null)[];
  /** It stands in a function of the file, so more suites than these may enclose it when it runs. */
  floats?: true;
  /** The lines of its call, where that goes through a function of the project's own, which may change the title. */
  wrappedAt?: number[];
  /** `.each` or `.for`: the title is a template for several tests. */
  table?: true;
  generator?: true;
  /** `test("title", fn)`. */
  passes?: string;
  /** `test("title", () => fn())`. */
  wraps?: string;
}
