import t from "tap";
import { checks } from "../support/blocks.js";
import { outcomes, testFile, tillProject } from "./projects.js";

const TRACE =
  /till: transition "total" returns the wrong value\n {2}1\. add\(10\)\n {2}2\. total\(\) {2}<- fails here/;

for (const [framework, heading] of Object.entries({
  none: "",
  "node:test": 'import test from "node:test";',
  tap: 'import { test } from "tap";',
})) {
  t.test(`each way to run a model gives its verdict, with framework ${framework}`, async (t) => {
    const body = `${heading}
const sound = witness(till, () => new Till(), { runs: 5 });
const bound = witness(till, () => new Till("caps"));
const returned = () => fuzz(till, () => new Till("caps"));
const mistaken = witness(till, () => ({}));
${heading && 'test("registered", bound);'}`;
    const ids = ["sound", "bound", "returned", "mistaken", ...(heading ? ["registered"] : [])];
    const project = tillProject({ "tests/till.test.ts": testFile(body, ...ids) }).install("tap");
    const { results, gaps } = project.json(["run", "--seed", "1"]);
    t.strictSame(gaps, []);
    const expected = [
      "sound PASS",
      "bound FAIL assertion",
      "returned FAIL assertion",
      "mistaken ERROR exception",
      "registered FAIL assertion",
    ];
    t.strictSame(outcomes(results), expected.slice(0, ids.length));
    for (const { id, outcome, message } of results) if (outcome === "FAIL") t.match(message, TRACE, id);
  });
}

t.test("both commands say how far a pass reached", async (t) => {
  const file = testFile(
    "const sound = witness(till, () => new Till(), { runs: 5, concurrency: 2 });",
    "sound",
  );
  const project = tillProject({ "tests/till.test.js": file });
  const reach =
    /states: \d+ distinct, new ones were still coming at the end\n +runs in up to 2 lanes: 5 conclusive, 0 inconclusive/;
  for (const command of ["run", "pretense"])
    t.match(project.msdmd([command, "--seed", "1"]).stdout, reach, command);
});

t.test("a model that nobody awaits does not pass", async (t) => {
  const file = testFile('function forgot() { fuzz(till, () => new Till("caps")); }', "forgot");
  const { results } = tillProject({ "tests/till.test.js": file }).json(["run", "--seed", "1"]);
  t.strictSame(outcomes(results), ["forgot ERROR crash"]);
});

t.test("a failure points at the line that threw", async (t) => {
  const file = testFile('const crashes = witness(till, () => new Till("crashes"));', "crashes");
  const [{ frames }] = tillProject({ "tests/till.test.js": file }).json(["run", "--seed", "1"]).results;
  t.match(frames[0], { file: "src/till.js", source: /throw new RangeError/ });
});

t.test("only pretense's own witness resolves", async (t) => {
  const ids = ["renamed", "qualified", "foreign", "unbound", "report"];
  const file = `${checks("//", ...ids)}import * as pretense from "msdmd/pretense";
import { witness as bind } from "msdmd/pretense";
import court from "court";
const renamed = bind(m, s), qualified = pretense.witness(m, s) satisfies unknown;
const foreign = court.witness(m, s), unbound = pretense.model(), report = await renamed();`;
  const { gaps } = tillProject({ "tests/till.test.ts": file }).json(["audit"]);
  t.strictSame(
    gaps.map(({ kind, id }) => `${kind} ${id}`),
    ids.slice(2).map((id) => `unresolved-call ${id}`),
  );
});

t.test("shrinking stops in time for a slow system to FAIL", async (t) => {
  const slowly = '() => new Promise((made) => setTimeout(made, 200, new Till("caps")))';
  const file = testFile(`const slow = witness(till, ${slowly}, { shrinkSeconds: 600 });`, {
    id: "slow",
    timeout: 6,
  });
  const { results } = tillProject({ "tests/till.test.js": file }).json(["run", "--seed", "1"]);
  t.match(results, [{ outcome: "FAIL", message: /until time ran out/ }]);
});
