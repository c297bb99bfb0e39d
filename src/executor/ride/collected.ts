// What the runners showed of themselves in one run: their versions, and the tests that they collected.
import type { RegisteredTest } from "../../model/test-id.js";
import { projectPath } from "../frames.js";
import { filesOf, type RideLog } from "./log.js";

export class CollectedTests {
  readonly versions: Record<string, string> = {};
  /** Those that no job of their batch names. Files are from the root. A test may be here more than once. */
  readonly tests: (RegisteredTest & { line?: number | undefined })[] = [];

  add({ runners, root }: RideLog): void {
    for (const runner of runners.values()) {
      Object.assign(this.versions, runner.versions);
      for (const { path, tests } of filesOf(runner)) {
        const file = projectPath(root, path);
        if (file !== undefined)
          for (const { jobs, endings: _endings, ...test } of tests.values())
            if (jobs.length === 0) this.tests.push({ ...test, file });
      }
    }
  }
}
