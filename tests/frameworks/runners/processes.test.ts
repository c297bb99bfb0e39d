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

  t.test(
    `${runner}: its own timeout and the check's both hold, and what a test printed is kept`,
    async (t) => {
      const project = new Project({
        ...PROMISE,
        [`${runner}.config.${runner === "jest" ? "cjs" : "mjs"}`]:
          runner === "jest"
            ? "module.exports = { testTimeout: 20 };"
            : "export default { test: { testTimeout: 20 } };",
        "tests/a.test.js": `${checks("//", ...titled("hangs", "slow", "prints"))}${head}
        test("slow", () => new Promise((resolve) => setTimeout(resolve, 2000)));
        test("prints", () => { console.log("last %s", "words"); expect(1).toBe(2); }, 60_000);
        test("hangs", () => {
          const hook = globalThis[Symbol.for("msdmd.pretense")];
          hook.sequence("first");
          hook.step("spin");
          for (;;);
        });`,
      });
      const report = withRunner(project, runner).json(["run"]);
      t.strictSame(outcomesOf(report), {
        hangs: "ERROR timeout",
        slow: "ERROR timeout",
        prints: "FAIL assertion",
      });
      t.match(resultFor(report, "hangs").message, "active step: 1. spin");
      t.equal(resultFor(report, "prints").output, "last words\n");
    },
  );

  t.test(`${runner}: a model gets the run's seed`, async (t) => {
    const code = 'test("a", () => { expect(globalThis[Symbol.for("msdmd.pretense")].seed).toBe(7); });';
    const project = withRunner(projectOf("js", casesFor(runner, { seeded: ["PASS", code] })), runner);
    t.strictSame(outcomesOf(project.json(["run", "--seed", "7"])), { seeded: "PASS" });
  });
}

t.test("jest waits for a timer that a test left behind, and a failure in it is no pass", async (t) => {
  const code = 'test("a", () => { setTimeout(() => { throw new Error("late"); }, 300); });';
  const project = withRunner(projectOf("js", casesFor("jest", { late: ["ERROR crash", code] })), "jest");
  t.strictSame(outcomesOf(project.json(["run"])), { late: "ERROR crash" });
});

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
