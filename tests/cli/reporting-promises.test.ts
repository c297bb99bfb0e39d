import { readFileSync } from "node:fs";
import t from "tap";
import { contracts } from "../support/blocks.js";
import { Project } from "../support/project.js";

// === CHECKS ===
// id: check_tracked_file_is_spared
//   proves: output_spares_tracked_files
//   call: self::neither --out nor --report replaces a tracked source file
//   mutates: tempdir
//   cleanup: tempdir_teardown
// === END CHECKS ===

t.test("neither --out nor --report replaces a tracked source file", async (t) => {
  const source = contracts("//", "promise");
  const project = new Project({ "a.js": source });
  project.git("init", "-q");
  project.git("add", ".");
  for (const args of [
    ["report", "--out", "a.js"],
    ["audit", "--report", "junit=a.js"],
  ]) {
    t.match(project.msdmd(args), { status: 2, stderr: /a\.js: git tracks it and msdmd did not write it/ });
    t.equal(readFileSync(project.path("a.js"), "utf8"), source);
  }
});
