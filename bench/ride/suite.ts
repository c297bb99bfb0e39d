// A generated project that a runner takes five seconds or more over, with every test declared.
export interface Suite {
  /** Makes it, as a git repository, and returns its root. It has 50 modules, each with a test file of its own. */
  create(): string;
  /** What a user types to run it. */
  command: string[];
  /** What that prints when every test has passed. */
  prints: RegExp;
  checks: number;
  /** One of the modules, from the root, and the marker that starts a comment in it. */
  edited: [file: string, marker: string];
  env?: NodeJS.ProcessEnv;
}
