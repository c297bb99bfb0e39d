// What the project's own runners showed of themselves in one run: their versions, and the tests that they collected.
import type { RegisteredTest } from "../../model/test-id.js";
import { projectPath } from "../frames.js";
import type { RideLog } from "./log.js";

export class Sightings {
  readonly versions: Record<string, string> = {};
  /** Those that no running check names. Files are from the root. A test may be here more than once. */
  readonly tests: (RegisteredTest & { line?: number | undefined })[] = [];

  add({ runners, root }: RideLog): void {
    for (const { versions, files } of runners.values()) {
      Object.assign(this.versions, versions);
      for (const [absolute, { tests }] of files) {
        const file = projectPath(root, absolute);
        if (file !== undefined)
          for (const { jobs, endings: _endings, ...test } of tests.values())
            if (jobs.length === 0) this.tests.push({ ...test, file });
      }
    }
  }
}
