import { spawnSync } from "node:child_process";
import t from "tap";
import { checks, contracts } from "../../support/blocks.js";
import { outcomesOf, resultFor } from "../../support/cases.js";
import { states } from "../../support/evidence.js";
import { Project, userEnvironment } from "../../support/project.js";
import { onPath, programs } from "../../support/toolchains.js";

const ASSERT = 'import assert from "node:assert/strict";\n';
const NODE_TEST = `${ASSERT}import { describe, it } from "node:test";\n`;
const BASE = { "msdmd.json": '{ "undeclared": "none" }', "src/promise.js": contracts("//", "promise") };

const manifest = (test: string) => JSON.stringify({ type: "module", scripts: { test } });

function under(project: Project, command: string[], env = {}) {
  const { stdout, stderr } = project.msdmd(["run", "--format", "json", "--", ...command], { env });
  if (!stdout) throw new Error(stderr);
  return { ...JSON.parse(stdout), printed: stderr };
}

/** Two such tests fail each other if they overlap. */
const holdsSurface = (id: string) => `${checks("//", { id, mutates: "db" })}
import { mkdirSync, rmdirSync } from "node:fs";
it("${id}", async () => { mkdirSync("held"); await new Promise((done) => setTimeout(done, 400)); rmdirSync("held"); });`;

for (const [version, env] of [
  ["this Node", {}],
  ["Node 26", onPath(programs("nodejs=26"))],
] as const) {
  t.test(`node:test under ${version} reports what ran, and prints what it would have`, async (t) => {
    const project = new Project({
      ...BASE,
      "package.json": manifest("node --test"),
      "src/rate.js": "export const rate = () => 7;\nexport function unused() {\n  return 0;\n}\n",
      "src/late.js": "export default 1;",
      "tests/a.test.js": `${checks("//", "chosen", "other", "part", "shelved", "inner")}${NODE_TEST}
        import { rate } from "../src/rate.js";
        it.only("chosen", async () => { assert.equal(rate(), 7); await import("../src/" + "late.js"); });
        it("other", () => {});
        it.only("part", async (t) => { t.runOnly(true); await t.test("in", { only: true }, () => {}); await t.test("out", () => {}); });
        describe.skip("shelved", () => { it("inner", () => {}); });`,
      "tests/b.test.js": NODE_TEST + holdsSurface("first"),
      // With a loader, msdmd asks V8's debugger what was loaded, which must not cost the coverage of a branch.
      "src/sign.js": "export function sign(n) {\n  if (n < 0) {\n    return -1;\n  }\n  return 1;\n}\n",
      "tests/c.test.js": `${NODE_TEST}${holdsSurface("second")}
        (await import("node:module")).register("data:text/javascript,");
        (await import("../src/sign.js")).sign(1);`,
    });
    const only = under(project, ["node", "--test", "--test-only", "tests/a.test.js"], env);
    t.strictSame(outcomesOf(only), { chosen: "PASS" });

    const command = [
      "node",
      "--test",
      "--test-concurrency=3",
      "--experimental-test-coverage",
      "--test-reporter=tap",
    ];
    const all = under(project, command, env);
    t.strictSame(outcomesOf(all), {
      chosen: "PASS",
      other: "PASS",
      part: "PASS",
      shelved: "SKIP skipped",
      inner: "SKIP skipped",
      first: "PASS",
      second: "PASS",
    });
    const alone = spawnSync("node", [...command.slice(1), "--test-concurrency=1"], {
      cwd: project.root,
      env: userEnvironment(env),
      encoding: "utf8",
    });
    const withoutTimesAndPids = (text: string) => text.replace(/duration_ms.*|\(node:\d+\)/g, "");
    t.match(alone.stdout, "rate.js");
    t.match(withoutTimesAndPids(all.printed), withoutTimesAndPids(alone.stdout));

    project.write({ "src/late.js": "export default 2;" });
    t.has(
      states(project),
      { chosen: "stale", first: "passed" },
      "only the file that loaded a module goes stale",
    );
  });
}

t.test("files that share the runner's process keep their own tests", async (t) => {
  const project = new Project({
    ...BASE,
    "a.test.mjs": `${checks("//", { id: "a", call: "self::same" })}${NODE_TEST}it("same", () => {});`,
    "b.test.mjs": `${checks("//", { id: "b", call: "self::same" })}${NODE_TEST}it("same", () => assert.fail());`,
  });
  const report = under(project, ["node", "--test", "--test-isolation=none"], onPath(programs("nodejs=26")));
  t.strictSame(outcomesOf(report), { a: "PASS", b: "FAIL assertion" });
});

t.test("tap's own runner, behind npm test and in a session", async (t) => {
  const project = new Project({
    ...BASE,
    "package.json": manifest("tap --disable-coverage --allow-empty-coverage"),
    "test/a.test.js": `${checks("//", "kept", "dropped")}import t from "tap";
      t.test("kept", async (t) => t.pass());
      t.test("dropped", async (t) => t.equal(1, 2));`,
  }).install("tap", ".bin");
  const filtered = under(project, ["npm", "test", "--", "--grep=kept"]);
  t.strictSame(outcomesOf(filtered), { kept: "PASS" });
  t.strictSame(outcomesOf(project.json(["run", "--isolation", "session"])), {
    kept: "PASS",
    dropped: "FAIL assertion",
  });
});

t.test("mocha's settings apply in every mode", async (t) => {
  const project = new Project({
    ...BASE,
    "package.json": manifest("mocha --recursive --require ./hooks.js"),
    ".mocharc.json": '{ "node-option": ["expose-gc"], "bail": true }',
    "hooks.js": "export const mochaHooks = { beforeEach() { this.rate = 7; } };",
    "test/set-up.js": 'globalThis.unit = "%";',
    "test/deep/a.test.ts": `${checks("//", "retried", "settled", "plain")}${ASSERT}
      let tries: number = 0;
      it("retried", function () { this.retries(1); assert.ok(tries++); });
      it.only("other", () => assert.fail());
      it("settled", function () { assert.equal(this.rate + unit + typeof gc, "7%function"); });
      function plain() { assert.equal(unit, "%"); }`,
    "test/b.test.js": `${checks("//", "called_back")}${ASSERT}
      it("called_back", (done) => void setTimeout(() => { assert.equal(1, 2); done(); }));`,
  }).install("mocha");
  const expected = { retried: "ERROR flaky", settled: "PASS", plain: "PASS", called_back: "FAIL assertion" };
  for (const isolation of ["check", "session"])
    t.strictSame(outcomesOf(project.json(["run", "--isolation", isolation])), expected, isolation);
});

t.test("under mocha, a top-level hook in a file with no check still judges the others", async (t) => {
  const project = new Project({
    ...BASE,
    "package.json": manifest("mocha"),
    "test/a.test.js": `${checks("//", "leaks")}it("leaks", () => { globalThis.leak = 1; });`,
    "test/b.test.js": `${ASSERT}\nafterEach(() => assert.equal(globalThis.leak, undefined));\nit("other", () => {});`,
  }).install("mocha");
  t.match(outcomesOf(project.json(["run"])).leaks, /^(?:FAIL|ERROR)/);
});

t.test("mocha's workers keep to their surfaces, and one process tells its files' inputs apart", async (t) => {
  const project = new Project({
    ...BASE,
    "package.json": manifest("mocha"),
    "src/rate.js": "export const rate = 7;",
    "test/a.test.js": `import "../src/rate.js";\n${holdsSurface("first")}`,
    "test/b.test.js": holdsSurface("second"),
  }).install("mocha", ".bin");
  const passes = { first: "PASS", second: "PASS" };
  t.strictSame(outcomesOf(under(project, ["npm", "test", "--", "--parallel", "--jobs=2"])), passes);
  t.strictSame(outcomesOf(under(project, ["npm", "test"])), passes);
  project.write({ "src/rate.js": "export const rate = 8;" });
  t.strictSame(outcomesOf(project.json(["run", "--changed"])), { first: "PASS" });
});

t.test("a runner outside the supported range is named", async (t) => {
  const project = new Project({
    ...BASE,
    "package.json": manifest("mocha"),
    "node_modules/mocha/package.json": '{ "version": "9.2.2" }',
    "node_modules/tap/package.json": '{ "version": "16.3.0" }',
    "test/a.test.js": `${checks("//", "a")}it("a", () => {});`,
    "test/b.test.js": `${checks("//", "b")}import t from "tap";\nt.test("b", async () => {});`,
  });
  const report = project.json(["run"]);
  t.match(resultFor(report, "a").message, /mocha 10 to 12.* 9\.2\.2/);
  t.match(resultFor(report, "b").message, /tap 18 to 21.* 16\.3\.0/);
});
