// The words with which a JavaScript framework registers tests. Each framework's discovery.ts lists its own.

export interface RegisteringRules {
  /** What it is imported from. */
  modules: string[];
  tests: string[];
  suites: string[];
  /** Those of `tests` and `suites` that mean something else when another module exports them. */
  ordinaryWords?: string[];
  /** As in `test.skip(…)`. */
  modifiers: string[];
  /** These take arguments of their own, and return the function that registers. */
  curried?: string[];
  /** Curried too. The title is then a template for several tests. */
  tables?: string[];
  /** Curried too. The runner adds to the title, which is then as good as computed. */
  retitling?: string[];
  /** The default export is the test function itself, or the root test, whose methods register. */
  defaultExport?: "test" | "root";
  /** The name under which the root test is exported as well. */
  rootName?: string;
  /** The global that holds its test function, as in `Deno.test`. It is among its `modules` too. */
  globalObject?: string;
  /** Its modifiers also take a condition and a reason, as in `test.skip(isMobile, "why")`, which registers nothing. */
  hasConditions?: true;
  /** A file that calls one of these unimported can run only under a runner that supplies them. */
  globals?: string[];
}
