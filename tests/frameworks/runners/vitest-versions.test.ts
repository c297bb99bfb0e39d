import { spawnSync } from "node:child_process";
import { existsSync, mkdirSync, readdirSync, readFileSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import t from "tap";
import { checks, contracts } from "../../support/blocks.js";
import { outcomesOf, resultFor } from "../../support/cases.js";
import { CLI, Project, userEnvironment } from "../../support/project.js";
import { modules, onPath, programs } from "../../support/toolchains.js";

const OUTCOMES = { row: "FAIL assertion", extended: "PASS", types: "PASS" };

/** Each package is linked by itself, so that vitest keeps its caches in this project. */
function projectWith(vitest: string, config: object) {
  const project = new Project({
    "package.json": '{ "type": "module" }',
    ".gitignore": "node_modules\n",
    "vitest.config.js": `export default ${JSON.stringify({ test: config })};`,
    "src/promise.js": contracts("//", "promise"),
    "tests/fixtures.js": `import { test } from "vitest";
      export const priced = test.extend({ price: async ({}, use) => use(3) });`,
    "tests/a.test.js": `${checks("//", { id: "row", call: "self::row %i" }, "extended", "types", "plain")}
      import { expect, expectTypeOf, test } from "vitest";
      import { priced as it } from "./fixtures.js";
      it.concurrent.for([3, 4])("row %i", (n, { price }) => { expect(n).toBe(price); });
      it("extended", ({ price }) => { expect(price).toBe(3); });
      test("types", () => { expectTypeOf("text").toBeNumber(); expect(1).toBe(1); });
      function plain() { expect(1).toBe(1); }`,
  });
  mkdirSync(project.path("node_modules"));
  symlinkSync(join(modules(vitest), "vitest"), project.path("node_modules/vitest"));
  return project;
}

function run(project: Project, ...args: string[]) {
  const bin = programs("nodejs=26");
  const options = { cwd: project.root, env: userEnvironment(onPath(bin)), encoding: "utf8" } as const;
  return JSON.parse(spawnSync(join(bin, "node"), [CLI, "run", "--format", "json", ...args], options).stdout);
}

t.test("vitest 5 runs in every mode, and its cache holds nothing of msdmd's", async (t) => {
  const project = projectWith("vitest@5", {});
  const report = run(project);
  t.strictSame(outcomesOf(report), { ...OUTCOMES, plain: "PASS" });
  t.match(resultFor(report, "types").message, "was not checked");
  const cache = project.path("node_modules/.vitest-cache");
  t.notOk(existsSync(cache) || existsSync(project.path("node_modules/.vite")));
  t.strictSame(outcomesOf(run(project, "--", "node", "node_modules/vitest/vitest.mjs", "run")), OUTCOMES);
  const kept = readdirSync(cache).map((name) => readFileSync(join(cache, name), "utf8"));
  t.match(kept.join(""), "fixtures.js");
  t.notMatch(kept.join(""), /runner-\d|msdmd\.harness/);
});

t.test("vitest 4 runs where Node itself loads the modules", async (t) => {
  const project = projectWith("vitest@4.1", { experimental: { viteModuleRunner: false } });
  t.strictSame(outcomesOf(run(project, "--isolation", "session")), { ...OUTCOMES, plain: "PASS" });
});
