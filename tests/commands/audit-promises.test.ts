// === CHECKS ===
// id: check_audit_leaves_no_marker
//   proves: audit_executes_nothing
//   call: self::an audit runs none of the project's code
//   mutates: tempdir
//   cleanup: tempdir_teardown
//
// id: check_plant_notices
//   proves: plant_reports_unnoticed_faults
//   call: self::plant shows each gap in each language, and changes no file
//   mutates: tempdir
//   cleanup: tempdir_teardown
//
// id: check_plant_unnoticed
//   proves: plant_reports_unnoticed_faults
//   call: self::plant fails where configuration hides a fault
//   mutates: tempdir
//   cleanup: tempdir_teardown
// === END CHECKS ===
import { chmodSync, existsSync, readdirSync } from "node:fs";
import t from "tap";
import { checks, contracts } from "../support/blocks.js";
import { Project } from "../support/project.js";
import { schemaErrors } from "../support/schemas.js";

t.test("an audit runs none of the project's code", async (t) => {
  const project = new Project();
  const marker = JSON.stringify(project.path("marker"));
  const python = `open(${marker}, "w").close()\n`;
  const javascript = `process.getBuiltinModule("fs").writeFileSync(${marker}, "");\n`;
  const shell = `#!/bin/sh\n: > ${marker}\n`;
  project.write({
    ...Object.fromEntries(
      ["ast", "json", "sitecustomize", "conftest", "setup"].map((name) => [`${name}.py`, python]),
    ),
    ...Object.fromEntries(
      ["msdmd.config.js", "vitest.config.ts", "node_modules/typescript/index.js"].map((name) => [
        name,
        javascript,
      ]),
    ),
    "src/promise.py": contracts("#", "promise") + python,
    "tests/test_a.py": `${checks("#", { id: "test_a", requires: "tool" })}${python}def test_a(): pass\n`,
    "tests/b.test.ts": `${checks("//", "check_b")}${javascript}export function check_b() {}\n`,
    "bin/python3": shell,
    "bin/monitor": shell,
    "msdmd.json": JSON.stringify({
      python: "bin/python3",
      capabilities: { tool: { command: "bin/python3" } },
    }),
  });
  for (const name of readdirSync(project.path("bin"))) chmodSync(project.path(`bin/${name}`), 0o755);
  project.git("init");
  project.git("add", ".");
  project.git("config", "core.fsmonitor", project.path("bin/monitor"));
  const env = { PATH: `${project.path("bin")}:${process.env.PATH}` };

  for (const command of [["audit"], ["audit", "--staged"], ["plant"]]) {
    t.equal(project.msdmd(command, { env }).status, 0, command.join(" "));
    t.notOk(existsSync(project.path("marker")));
  }
  project.msdmd(["run"], { env });
  t.ok(existsSync(project.path("marker")), "a run does leave it");
});

const plantingsOf = ({ plantings }: any) =>
  plantings.map(
    ({ language, fault, observed }: any) => `${language}: ${fault}: ${observed?.kind ?? "unnoticed"}`,
  );

t.test("plant shows each gap in each language, and changes no file", async (t) => {
  const project = Project.copyOf("examples/shop").write({ "src/legacy.js": "export const answer = 42;\n" });
  project.git("init");
  project.git("add", ".");
  const before = project.git("status", "--porcelain", "--ignored");
  const report = project.json(["plant"]);
  t.strictSame(
    plantingsOf(report),
    ["javascript", "typescript", "python"].flatMap((language) => [
      `${language}: orphan contract: unproven-contract`,
      `${language}: phantom proves: unknown-contract`,
      `${language}: unresolvable call: unresolved-call`,
      `${language}: undeclared check: undeclared-check`,
    ]),
  );
  t.equal(report.status, 0);
  t.strictSame(schemaErrors("plant", report), []);
  t.equal(project.git("status", "--porcelain", "--ignored"), before);
});

t.test("plant fails where configuration hides a fault", async (t) => {
  const project = Project.copyOf("examples/shop").write({ "msdmd.json": '{ "harness": ["tests/*.py"] }' });
  const { status, stdout } = project.msdmd(["plant"]);
  t.equal(status, 1);
  t.match(
    stdout,
    "python: undeclared check, planted in tests/test_stock.py\nUNNOTICED  no undeclared-check gap",
  );
  t.match(stdout, /8 faults planted in memory, 7 noticed, 1 unnoticed\n$/);
});
