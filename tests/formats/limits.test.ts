import { gzipSync } from "node:zlib";
import t from "tap";
import { checks, contracts } from "../support/blocks.js";
import { EVERY_REPORT, readReports } from "../support/consumers.js";
import { Project } from "../support/project.js";

t.test("26,000 gaps keep within every reader's limits, worst first, with the rest counted", async (t) => {
  const ids = (part: number) => Array.from({ length: 1000 }, (_, index) => `c_${part}_${index}`);
  const modules = Array.from({ length: 26 }, (_, part) => [`m${part}.py`, contracts("#", ...ids(part))]);
  const project = new Project({
    ...Object.fromEntries(modules),
    "z.js": contracts("//", "promise"),
    "z.test.mjs": `${checks("//", "test_it")}import assert from "node:assert";
export function test_it() { assert.fail("first step\\n" + "a step\\n".repeat(6000) + "last step"); }`,
  });
  project.msdmd(["run", ...EVERY_REPORT]);
  const { green, faults, raw, json, junit, tap, sarif, github, markdown } = readReports(project);
  t.same([green, faults, junit.cases.length, tap.prove.tests], [[], [], 26_001, 26_001]);

  t.same([sarif.results.length, sarif.results[0]!.ruleId], [25_000, "check-assertion"]);
  t.match(sarif.results.at(-1), { level: "error", text: /and 1002 more/ });
  t.ok(gzipSync(raw("sarif")).length < 10e6);

  t.same([github.length, github[0]!.title], [10, "FAIL test_it"]);
  t.match(github[9]!.message, "and 25992 more errors");
  t.ok(github[0]!.message!.length <= 4096);

  t.ok(Buffer.byteLength(raw("markdown")) < 65_536);
  const shown = markdown.text.match(/has no CHECKS entry/g)!.length;
  t.match(markdown.text, `${26_000 - shown} not shown`);

  const lastLine = json.results[0].message.split("\n").at(-1);
  for (const text of [github[0]!.message, markdown.text, tap.points[0].diag.message])
    t.ok(
      /first step[^]*characters left out/.test(text) && text.includes(lastLine),
      "a trace keeps both ends",
    );
});
