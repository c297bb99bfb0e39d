// Reads and prunes the tree of suites and tests that vitest collected from a file.
export interface Task {
  name: string;
  mode: "run" | "queued" | "skip" | "only" | "todo";
  suite?: Task;
  /** Present on suites, the file among them. */
  tasks?: Task[];
  filepath?: string;
  fails?: boolean;
  result?: { state: string; errors?: unknown[]; retryCount?: number; note?: string; pending?: boolean };
}

/** vitest 4 raises it where writing is off, and it is no fault of a check. */
export const OBSOLETE_SNAPSHOTS = /^Obsolete snapshots found/;

/** The titles of its suites, and then its own. A file has none. */
export function pathOf(task: Task): string[] {
  return task.filepath === undefined ? [...suitesAround(task), task].map(({ name }) => name) : [];
}

/** Outermost first, without the file. */
export function suitesAround({ suite }: Task): Task[] {
  return suite && suite.filepath === undefined ? [...suitesAround(suite), suite] : [];
}

export function testsIn(task: Task): Task[] {
  return task.tasks?.flatMap(testsIn) ?? [task];
}

/** Undoes the effect of any `only`. A suite with nothing to run is skipped, and its hooks with it. */
export function keepOnly(task: Task, isKept: (test: Task) => boolean): boolean {
  const runs = task.tasks ? task.tasks.map((child) => keepOnly(child, isKept)).includes(true) : isKept(task);
  task.mode = runs ? "run" : "skip";
  return runs;
}
