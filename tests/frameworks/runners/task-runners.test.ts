// === CHECKS ===
// id: check_turbo_cold_and_cached
//   proves: turbo_tasks_give_evidence, cached_task_needs_fresh_passes
//   call: self::turbo gives evidence as it is configured, and its cache counts only beside a fresh PASS
//   mutates: tempdir
//   cleanup: tempdir_teardown
//
// id: check_nx_cold_and_cached
//   proves: cached_task_needs_fresh_passes
//   call: self::so does nx
//   mutates: tempdir
//   cleanup: tempdir_teardown
// === END CHECKS ===
import { rmSync, symlinkSync } from "node:fs";
import t from "tap";
import { checks, contracts } from "../../support/blocks.js";
import { outcomesOf } from "../../support/cases.js";
import { Project } from "../../support/project.js";
import { modules } from "../../support/toolchains.js";

const OFFLINE = {
  DO_NOT_TRACK: "1",
  TURBO_TELEMETRY_DISABLED: "1",
  TURBO_NO_UPDATE_NOTIFIER: "1",
  NX_DAEMON: "false",
  NX_NO_CLOUD: "true",
  NX_ISOLATE_PLUGINS: "false",
  NX_CACHE_DIRECTORY: ".nx/cache",
  NX_WORKSPACE_DATA_DIRECTORY: ".nx/workspace-data",
  npm_config_update_notifier: "false",
};

function runsColdAndCached(t, command: string[], settings: Record<string, string>, bypass: string) {
  const workspaces = ["packages/*"];
  const project = new Project({
    ...settings,
    ".gitignore": "node_modules\n.turbo\n.nx\n.msdmd\n",
    "package.json": JSON.stringify({ name: "top", packageManager: "npm@10.9.0", workspaces }),
    "package-lock.json": JSON.stringify({
      lockfileVersion: 3,
      packages: { "": { workspaces }, "packages/a": { name: "a" } },
    }),
    "packages/a/package.json": '{ "name": "a", "scripts": { "test": "node --test" } }',
    "packages/a/promise.js": contracts("//", "promise"),
    "packages/a/a.test.js": `${checks("//", "sound")}require("node:test").test("sound", () => {});`,
  });
  symlinkSync(modules("turbo@2", "nx@22"), project.path("node_modules"));
  const run = () => {
    const { stdout } = project.msdmd(["run", "--format", "json", "--", ...command], { env: OFFLINE });
    const report = JSON.parse(stdout);
    return { ok: report.ok, outcomes: outcomesOf(report), notes: report.notes.join("\n") };
  };
  t.strictSame(run(), { ok: true, outcomes: { sound: "PASS" }, notes: "" });
  t.match(run(), { ok: true, notes: "their fresh PASS stands" });
  rmSync(project.path(".msdmd"), { recursive: true });
  t.match(run(), { ok: false, notes: new RegExp(`cache answered a.test, .*${bypass}`) });
}

t.test(
  "turbo gives evidence as it is configured, and its cache counts only beside a fresh PASS",
  async (t) => {
    const settings = { "turbo.json": '{ "tasks": { "test": {} } }' };
    runsColdAndCached(t, ["node_modules/.bin/turbo", "run", "test"], settings, "TURBO_FORCE");
  },
);

t.test("so does nx", async (t) => {
  const settings = { "nx.json": '{ "analytics": false, "targetDefaults": { "test": { "cache": true } } }' };
  runsColdAndCached(t, ["node_modules/.bin/nx", "run-many", "-t", "test"], settings, "NX_SKIP_NX_CACHE");
});
