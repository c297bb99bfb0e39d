// The situations that every framework must judge alike, in every isolation mode and under the user's own command.
import type { Project } from "../support/project.js";

/** The outcome, with its reason where all frameworks can tell it. */
export const SITUATIONS = {
  passes: "PASS",
  fails: "FAIL assertion",
  throws: "ERROR exception",
  skips: "SKIP skipped",
  is_expected_to_fail: "SKIP skipped",
  is_never_registered: "ERROR not-run",
  same_title_passing_twin: "PASS",
  same_title_failing_twin: "FAIL assertion",
  same_path_twice: "FAIL assertion",
  parametrized: "PASS",
  parametrized_case_fails: "FAIL assertion",
  parametrized_case_skips: "PASS",
  suite_passes: "PASS",
  suite_test_fails: "FAIL assertion",
  suite_test_skips: "SKIP skipped",
  set_up_fails: "ERROR",
  leaves_a_process: "PASS",
  hangs: "ERROR timeout",
  exits_early: "ERROR crash",
  tear_down_fails: "ERROR",
  leaves_a_failure: "ERROR",
  does_not_load: "ERROR load",
};

export type Situation = keyof typeof SITUATIONS;

/** These may spoil a runner for the other tests in it, so each has a file of its own. */
export const DISRUPTIVE = [
  "hangs",
  "exits_early",
  "tear_down_fails",
  "leaves_a_failure",
  "does_not_load",
] as const;

export interface Fixture {
  marker: string;
  /** Makes the project one that uses the framework, and returns what to add to the environment. */
  prepare(project: Project): Record<string, string>;
  /** What a user types to run one file. */
  command(file: string): string[];
  /** The name of the file for these situations. */
  fileFor(name: string): string;
  /**
   * The file with every situation that is not disruptive. `leaves_a_process` starts `sleep 600` in a session of its own,
   * and writes its pid to the file that STRAY_PID names.
   */
  ordinary: string;
  /** What a check calls for each of those, or null where the framework has no such thing. */
  calls: Record<Exclude<Situation, (typeof DISRUPTIVE)[number]>, string | null>;
  /** Each file holds one test, which `disruptiveCall` names. Null where the framework has no such thing. */
  disruptive: Record<(typeof DISRUPTIVE)[number], string | null>;
  disruptiveCall: string;
}
