// Runners that read their settings in one process and run the tests in others.
import t from "tap";
import { otherRunners, ownPackages } from "../../conformance/describe-it.js";
import { outcomesOf } from "../../support/cases.js";
import { onPath, programs } from "../../support/toolchains.js";
import { named, projectWith } from "./projects.js";

const BODY = 'if (process.env.CAP !== "25") throw new Error(process.env.CAP);';
const SHARED = { "cap.cjs": 'module.exports = "25";', "unused.js": "export const limit = 1;" };

const RUNNERS = {
  ava: {
    "ava.config.js": 'import CAP from "./cap.cjs"; export default { environmentVariables: { CAP } };',
    "a.test.js": `${named("caps")}import test from "ava"; test("caps", (t) => { ${BODY} t.pass(); });`,
  },
  "mocha a.test.js b.test.js": {
    ".mocharc.cjs": 'process.env.CAP = require("./cap.cjs"); module.exports = { parallel: true, jobs: 2 };',
    "a.test.js": `${named("caps")}it("caps", () => { ${BODY} });`,
    "b.test.js": 'it("other", () => {});',
  },
  "node --test --test-global-setup=./prepare.js": {
    "prepare.js": 'import CAP from "./cap.cjs"; export function globalSetup() { process.env.CAP = CAP; }',
    "a.test.js": `${named("caps")}import test from "node:test"; test("caps", () => { ${BODY} });`,
  },
};

for (const [script, files] of Object.entries(RUNNERS))
  t.test(
    `a result depends on what only the runner's own process loads: ${Object.keys(files)[0]}`,
    async (t) => {
      const env = script.includes("--test") ? onPath(programs("nodejs=26")) : {};
      const project = projectWith(
        { ...SHARED, ...files },
        script,
        script === "ava" ? otherRunners : ownPackages,
      );
      const { stdout } = project.msdmd(["run", "--format", "json", "--", "npm", "test"], { env });
      t.strictSame(outcomesOf(JSON.parse(stdout)), { caps: "PASS" });
      const stateAfter = (edit) => project.write(edit).json(["status"], { env }).checks[0].state;
      t.equal(stateAfter({ "unused.js": "export const limit = 2;" }), "passed");
      t.equal(stateAfter({ "cap.cjs": 'module.exports = "3";' }), "stale");
    },
  );

t.test("a parallel mocha that exits with 0 before its end passes nothing", async (t) => {
  const leavesItsPid = 'require("fs").writeFileSync("pid", String(process.pid)); throw new Error("no");';
  const killsIdleWorker = `const fs = require("fs"), pause = () => new Promise((resolve) => setTimeout(resolve, 100));
    while (!fs.existsSync("reported")) await pause();
    try { while (process.kill(Number(fs.readFileSync("pid", "utf8")), "SIGKILL")) await pause(); } catch {}`;
  const project = projectWith(
    {
      "a.test.cjs": `${named("sound")}it("sound", async () => { ${killsIdleWorker} }).timeout(0);`,
      "b.test.cjs": `it("fails", () => { ${leavesItsPid} });`,
      "reporter.cjs":
        'module.exports = function (runner) { runner.on("fail", () => require("fs").writeFileSync("reported", "")); };',
    },
    "mocha --parallel --jobs 2 --reporter ./reporter.cjs a.test.cjs b.test.cjs",
    ownPackages,
  );
  const { status, stdout } = project.msdmd(["run", "--format", "json", "--", "npm", "test"]);
  t.equal(status, 1);
  t.match(JSON.parse(stdout).results, [{ outcome: "ERROR", message: /before its parallel run had ended/ }]);
});
