import { existsSync, readdirSync, readFileSync } from "node:fs";
import t from "tap";
import { checks, contracts } from "../../support/blocks.js";
import { outcomesOf, resultFor } from "../../support/cases.js";
import { Project } from "../../support/project.js";
import { withRunner } from "../../support/runners.js";

const PROMISE = { "src/promise.js": contracts("//", "promise") };
const FORMS = {
  vitest: {
    head: 'import { afterAll, describe, expect, test } from "vitest";\n',
    retried: 'test("retried", { retry: 1 }, () => { expect(tries++).toBe(1); });',
    command: [
      "node_modules/.bin/vitest",
      "run",
      "--maxWorkers=2",
      "--reporter=json",
      "--outputFile=report.json",
    ],
  },
  jest: {
    head: "",
    retried: 'jest.retryTimes(1); test("retried", () => { expect(tries++).toBe(1); });',
    command: [
      "node_modules/.bin/jest",
      "--workerIdleMemoryLimit=1GB",
      "-w2",
      "--json",
      "--outputFile=report.json",
    ],
  },
};

for (const runner of ["vitest", "jest"] as const) {
  const { head, retried, command } = FORMS[runner];

  t.test(`${runner}: under the user's command the verdict is the runner's, but for the guards`, async (t) => {
    const turns = new Project().path("turns");
    const takesTurn = (id: string) => `${checks("//", { id, mutates: "database" })}${head}
      test("${id}", async () => {
        const { appendFileSync } = process.getBuiltinModule("fs");
        appendFileSync("${turns}", "(");
        await new Promise((resolve) => setTimeout(resolve, 400));
        appendFileSync("${turns}", ")");
      });`;
    const project = new Project({
      ...PROMISE,
      "src/rate.js": "globalThis.rate = process.env.RATE ?? 1;",
      "tests/a.test.js": `${checks("//", "retried", "snapshot", "torn_down", "beside", "filtered_out", { id: "in_part", call: "self::suite" })}${head}
        ${runner === "jest" ? 'require("../src/rate.js");' : 'import "../src/rate.js";'}
        let tries = 0;
        ${retried}
        test("snapshot", () => { expect(1).toMatchSnapshot(); });
        describe("spoilt", () => { afterAll(() => { throw new Error("no"); }); test("torn_down", () => {}); });
        test("beside", () => {
          expect(process.env.MSDMD_RIDE).toBe(undefined);
          process.once("custom", () => {});
          expect(process.emit("custom")).toBe(true);
        });
        test("filtered_out", () => {});
        describe("suite", () => { test("kept", () => {}); test("filtered too", () => {}); });`,
      "tests/b.test.js": takesTurn("one"),
      "tests/c.test.js": takesTurn("other"),
    });
    withRunner(project, runner).write({ ".gitignore": "report.json\nnode_modules\n" });
    const { stdout } = project.msdmd(["run", "--format", "json", "--", ...command, "-t", "^(?!.*filtered)"], {
      env: { CI: undefined, GITHUB_ACTIONS: undefined },
    });
    const report = JSON.parse(stdout);
    t.strictSame(outcomesOf(report), {
      retried: "ERROR flaky",
      snapshot: "FAIL assertion",
      torn_down: "ERROR crash",
      beside: "PASS",
      one: "PASS",
      other: "PASS",
    });
    t.match(resultFor(report, "snapshot").message, "only just written");
    t.strictSame(report.notRun.map(({ id }: { id: string }) => id).sort(), ["filtered_out", "in_part"]);
    t.equal(readFileSync(turns, "utf8"), "()()");
    t.ok(
      existsSync(project.path("tests/__snapshots__/a.test.js.snap")),
      "the command writes what it would have",
    );
    t.equal(JSON.parse(readFileSync(project.path("report.json"), "utf8")).numTotalTests, 9);

    const states = () =>
      project
        .json(["status"])
        .checks.filter(({ id }: { id: string }) => id === "beside" || id === "one")
        .map(({ state }: { state: string }) => state);
    t.strictSame(states(), ["passed", "passed"]);
    project.write({ "src/rate.js": "" });
    t.strictSame(states(), ["stale", "passed"]);
  });

  t.test(
    `${runner}: a session writes no cache, report or snapshot, and heeds a global tear-down`,
    async (t) => {
      const project = new Project({
        ...PROMISE,
        "vitest.config.mjs": `export default { cacheDir: "cache", test: { globalSetup: "./global.cjs", reporters: ["junit"], outputFile: "junit.xml" } };`,
        "jest.config.cjs": `module.exports = { cacheDirectory: "cache", globalTeardown: "./global.cjs", collectCoverage: true };`,
        "global.cjs": `const tearDown = async () => { if (process.env.SPOIL) throw new Error("spoilt"); };
        module.exports = ${runner === "jest" ? "tearDown" : "() => tearDown"};`,
        "tests/a.test.js": `${checks("//", "sound", "snapshot")}${head}
        test("sound", () => {});
        test("snapshot", () => { expect(1).toMatchSnapshot(); });
        test("undeclared", () => { process.reallyExit(3); });`,
      });
      withRunner(project, runner, { scripts: { test: runner } });
      const before = readdirSync(project.root);
      const session = ["run", "--isolation", "session"];
      t.strictSame(outcomesOf(project.json(session, { env: { CI: undefined } })), {
        sound: "PASS",
        snapshot: "FAIL assertion",
      });
      t.strictSame(
        readdirSync(project.root).filter((name) => !before.includes(name)),
        [".msdmd"],
      );
      t.strictSame(readdirSync(project.path("tests")), ["a.test.js"]);
      const spoilt = project.json([...session, "sound"], { env: { SPOIL: "1" } });
      t.match(spoilt.results, [{ outcome: "ERROR", message: /spoilt/ }]);
    },
  );
}
