import t from "tap";
import { checks, contracts } from "../../support/blocks.js";
import { type Cases, expectedOf, outcomesOf, projectOf, resultFor } from "../../support/cases.js";
import { Project } from "../../support/project.js";
import { casesFor, withRunner } from "../../support/runners.js";

const PROMISE = { "src/promise.js": contracts("//", "promise") };
const titled = (...titles: string[]) =>
  titles.map((id) => ({ id, timeout: id.startsWith("hangs") ? 1 : 60 }));

for (const runner of ["vitest", "jest"] as const) {
  const head = runner === "vitest" ? 'import { expect, test } from "vitest";\n' : "";

  t.test(`${runner}: the deadline is the check's, and what it printed is kept`, async (t) => {
    const project = new Project({
      ...PROMISE,
      [`${runner}.config.${runner === "jest" ? "cjs" : "mjs"}`]:
        runner === "jest"
          ? "module.exports = { testTimeout: 20 };"
          : "export default { test: { testTimeout: 20 } };",
      "tests/a.test.js": `${checks("//", ...titled("hangs_busy", "hangs_idle", "slow"))}${head}
        test("hangs_busy", () => { console.log("last words"); for (;;); });
        test("hangs_idle", () => new Promise(() => {}));
        test("slow", () => new Promise((resolve) => setTimeout(resolve, 200)));`,
    });
    const report = withRunner(project, runner).json(["run"]);
    t.strictSame(outcomesOf(report), {
      hangs_busy: "ERROR timeout",
      hangs_idle: "ERROR timeout",
      slow: "PASS",
    });
    t.match(resultFor(report, "hangs_busy").output, "last words");
  });

  t.test(`${runner}: checks share memory only under file isolation, which hides no failure`, async (t) => {
    const project = new Project({
      ...PROMISE,
      "tests/a.test.js": `${checks("//", ...titled("first", "second", "fails"))}${head}let n = 0;
        test("first", () => { n++; });
        test("second", () => { expect(n).toBe(1); });
        test("fails", () => { expect(n).toBe(9); });`,
      "tests/b.test.js": `${checks("//", ...titled("hangs", "late", "sound"))}${head}
        test("hangs", () => { for (;;); });
        test("late", () => { setTimeout(() => expect(1).toBe(2), 100); });
        test("sound", () => {});`,
    });
    withRunner(project, runner);
    t.strictSame(outcomesOf(project.json(["run", "--isolation", "file"])), {
      first: "PASS",
      second: "PASS",
      fails: "FAIL assertion",
      hangs: "ERROR timeout",
      late: "ERROR crash",
      sound: "PASS",
    });
    t.strictSame(outcomesOf(project.json(["run", "second"])), { second: "FAIL assertion" });
  });

  t.test(`${runner}: a model gets the run's seed`, async (t) => {
    const code = 'test("a", () => { expect(globalThis[Symbol.for("msdmd.pretense")].seed).toBe(7); });';
    const project = withRunner(projectOf("js", casesFor(runner, { seeded: ["PASS", code] })), runner);
    t.strictSame(outcomesOf(project.json(["run", "--seed", "7"])), { seeded: "PASS" });
  });
}

t.test("vitest: each pool works, and a file in several projects must pass in all", async (t) => {
  const pools = ["threads", "vmForks", "vmThreads"];
  const cases: Cases = {
    ...Object.fromEntries(
      pools.map((pool): [string, Cases[string]] => [
        pool,
        ["PASS", "function check() { expect(1).toBe(1); }", "check"],
      ]),
    ),
    twice: [
      "FAIL assertion",
      'test.each([1])("row %i", () => { expect(process.env.POOL).toBe("threads"); });',
      "row %i",
    ],
    left_out: ["ERROR not-run", 'test("a", () => {});'],
  };
  const projects = pools.map((pool, at) => ({
    test: {
      name: pool,
      pool,
      env: { POOL: pool },
      include: [`tests/${pool}.*`, ...(at < 2 ? ["tests/twice.*"] : [])],
    },
  }));
  const project = withRunner(projectOf("js", casesFor("vitest", cases)), "vitest");
  project.write({ "vitest.config.mjs": `export default ${JSON.stringify({ test: { projects } })};` });
  t.strictSame(outcomesOf(project.json(["run", "--timeout-scale", "3"])), expectedOf(cases));
  project.write({ "notes.txt": "" });
  const states = project.json(["status"]).checks.filter(({ id }: { id: string }) => pools.includes(id));
  t.strictSame(
    states.map(({ state, last }: { state: string; last: { stale?: string } }) => last.stale ?? state),
    ["passed", "passed", "passed"],
  );
});
