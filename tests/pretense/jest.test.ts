import t from "tap";
import { checks, contracts } from "../support/blocks.js";
import { Project } from "../support/project.js";

t.test("a CommonJS jest file can load pretense, and its witness takes the seed", async (t) => {
  const project = new Project({
    "package.json": '{ "devDependencies": { "jest": "30" } }',
    "msdmd.json": '{ "timeout": 120 }',
    "echo.js": `${contracts("//", "promise")}exports.echo = (n) => Math.min(n, 9);`,
    "echo.test.js": `${checks("//", "echoes")}const { int, model, witness } = require("msdmd/pretense");
const echo = model().on("echo", { args: [int({ min: 0 })], returns: (_, [n]) => n });
const echoes = witness(echo, () => require("./echo.js"), { replays: false });
test("the model holds", echoes);`,
  }).install("msdmd", "jest");
  const failure = /1\. echo\(10\) {2}<- fails here[^]*seed: +5 /;
  const { results } = project.json(["run", "--seed", "5"]);
  t.match(results, [{ outcome: "FAIL", message: failure }]);
  t.match(project.json(["pretense", "--seed", "5"]).models, [
    { outcome: "FAIL", failures: [{ message: failure }] },
  ]);
});
