// Playwright, bun, deno and ava beyond the conformance table, and the runners that msdmd does not serve.
import { readFileSync } from "node:fs";
import t from "tap";
import { committed, repository } from "../../support/adoption.js";
import { contracts } from "../../support/blocks.js";
import { outcomesOf, resultFor } from "../../support/cases.js";
import { named, projectWith } from "./projects.js";

const ONCE_FAILING =
  'import assert from "node:assert"; let tries = 0; const flaky = () => assert.equal(tries++, 1);\n';

t.test("under bun, a pass on retry, a test beside an only and a new snapshot are no PASS", async (t) => {
  const head = `import { describe, expect, test } from "bun:test";\n${ONCE_FAILING}`;
  const project = projectWith(
    {
      "a.test.js": `${named("retried", "sound")}${head}test("retried", flaky, { retry: 1 }); test("sound", () => {});`,
      "b.test.js": `${named("suite")}${head}describe("suite", () => { test.only("a", () => {}); test("b", () => {}); });`,
      "d.test.js": `${named("aliased", "rows")}${head}const known = test.concurrent.failingIf(true); const fail = () => assert.fail();
        describe("aliased", () => { known("a", fail); });
        describe("rows", () => { test.failing.each([
          1,
        ])("row %i", fail); });`,
      "c.test.js": `${named("snapshot")}${head}test("snapshot", () => { expect(1).toMatchSnapshot(); });`,
    },
    "bun test",
  );
  const report = project.json(["run", "--", "npm", "test"], { env: { CI: "false" } });
  t.strictSame(outcomesOf(report), {
    retried: "ERROR flaky",
    sound: "PASS",
    snapshot: "ERROR crash",
    aliased: "SKIP skipped",
    rows: "SKIP skipped",
  });
  t.match(resultFor(report, "snapshot").message, "snapshots were written");
});

t.test("a variable that the test script sets wins over the shell's", async (t) => {
  const zone = 'if (process.env.ZONE !== "script") throw new Error(process.env.ZONE);';
  const files = {
    "bun test": `import { test } from "bun:test"; test("zone", () => { ${zone} });`,
    ava: `import test from "ava"; test("zone", (t) => { ${zone} t.pass(); });`,
  };
  for (const [command, code] of Object.entries(files)) {
    const script = `ZONE=script NODE_OPTIONS=--no-warnings ${command}`;
    const project = projectWith({ "a.test.js": named("zone") + code }, script);
    t.strictSame(outcomesOf(project.json(["run"], { env: { ZONE: "shell" } })), { zone: "PASS" }, command);
  }
});

t.test(
  "under deno, a pass on retry is none, and the tests need no permission for msdmd's sake",
  async (t) => {
    const project = projectWith(
      {
        "a.test.js": `${named("retried", "sound")}${ONCE_FAILING}Deno.test({ name: "retried", retry: 1, fn: flaky }); Deno.test("sound", () => {});`,
        // Its plug-in reaches deno through NODE_OPTIONS.
        "node.check.test.mjs": `${named("other")}import test from "node:test"; test("other", () => {});`,
      },
      "deno test a.test.js",
    );
    const report = project.json(["run", "--", "npm", "test"], { env: { DENO_NO_UPDATE_CHECK: "1" } });
    t.strictSame(outcomesOf(report), { retried: "ERROR flaky", sound: "PASS" });
  },
);

t.test(
  "under deno, the tests that a library registers count for their own file, with their suite's failure",
  async (t) => {
    const project = projectWith(
      {
        "bdd.js": `let steps; export const it = (name, body) => steps.push([name, body]);
        export function describe(name, build) {
          const own = (steps = []), after = build();
          Deno.test(name, async (t) => { for (const [title, body] of own) await t.step(title, body); after?.(); });
        }`,
        "deno.json": '{ "lock": false, "imports": { "@std/testing/bdd": "./bdd.js" } }',
        "a.test.js": `${named("sound", "spoiled")}import { describe, it } from "@std/testing/bdd";
        describe("one", () => { it("sound", () => {}); });
        describe("two", () => { it("spoiled", () => {}); return () => { throw new Error("no"); }; });`,
      },
      "deno test",
    );
    t.strictSame(outcomesOf(project.json(["run"])), { sound: "PASS", spoiled: "ERROR crash" });
  },
);

t.test(
  "under Playwright, a suite that the configuration filters and a new snapshot are no PASS",
  async (t) => {
    const project = projectWith(
      {
        "playwright.config.js": "export default { grepInvert: /slow/ };",
        "a.spec.js": `${named("suite", "snapshot")}import { expect, test } from "@playwright/test";
        test.describe("suite", () => { test("quick", () => {}); test("slow", () => { expect(1).toBe(2); }); });
        test("snapshot", () => { expect("a").toMatchSnapshot(); });`,
      },
      "playwright test --update-snapshots=missing",
    );
    t.strictSame(outcomesOf(project.json(["run", "suite"])), { suite: "ERROR not-run" });
    t.strictSame(outcomesOf(project.json(["run", "--", "npm", "test"])), { snapshot: "ERROR crash" });
  },
);

t.test("under ava, a result depends on the modules that its file loaded", async (t) => {
  const project = projectWith(
    {
      "used.js": "export default 1;",
      "unused.js": "export default 1;",
      "a.test.js": `${named("uses")}import test from "ava"; test("uses", async (t) => { t.is((await import("./us" + "ed.js")).default, 1); });`,
    },
    "ava",
  );
  t.strictSame(outcomesOf(project.json(["run"])), { uses: "PASS" });
  const rungAfter = (file: string) =>
    project.write({ [file]: "export default 2;" }).json(["status"]).contracts[0].rung;
  t.equal(rungAfter("unused.js"), "test-backed");
  t.not(rungAfter("used.js"), "test-backed");
});

t.test("Playwright's projects are environments, and a pass on retry is none", async (t) => {
  const project = projectWith(
    {
      "playwright.config.js":
        'export default { retries: 1, projects: [{ name: "wide" }, { name: "narrow" }] };',
      "a.spec.js": `${named("sound")}import { test } from "@playwright/test"; test("sound", { tag: "@quick" }, () => {});`,
    },
    "playwright test",
  );
  t.strictSame(outcomesOf(project.json(["run", "--", "npm", "test", "--", "--project=wide"])), {
    sound: "PASS",
  });
  t.match(project.msdmd(["status", "--require", "test-backed"]), { status: 1, stdout: "narrow" });
  project.write({
    "b.spec.js": `${named("retried")}import { expect, test } from "@playwright/test"; test("retried", ({}, { retry }) => { expect(retry).toBe(1); });`,
  });
  t.strictSame(outcomesOf(project.json(["run"])), { sound: "PASS", retried: "ERROR flaky" });
});

t.test("a file of a runner that msdmd does not serve says so, and declare refuses it", async (t) => {
  const tape = 'import test from "tape"; test("taped", (t) => t.end());';
  const project = committed(
    repository({
      "package.json": '{ "devDependencies": { "jasmine": "5" } }',
      "promise.sql": contracts("--", "promise"),
      "a.test.js": named("taped") + tape,
      "b.spec.js": `${named("jasmined")}it("jasmined", () => {});`,
      "cypress/e2e/c.cy.js": `${named("visited")}it("visited", () => { cy.visit("/"); });`,
      "d.test.js": tape,
    }),
  );
  const report = project.json(["run"]);
  t.strictSame(
    report.results.map(({ reason, message }) => `${reason} ${/written for (\w+)/.exec(message)?.[1]}`),
    ["unsupported tape", "unsupported jasmine", "unsupported cypress"],
  );
  t.match(project.msdmd(["declare", "promise", "--test", "d.test.js::taped"]), {
    status: 2,
    stderr: "written for tape",
  });
  t.equal(readFileSync(project.path("d.test.js"), "utf8"), tape);
});
