import { Parser } from "tap-parser";
import t from "tap";
import { type Digest, digestOf, type Item } from "../../../src/formats/digest.js";
import { format as github } from "../../../src/formats/github.js";
import { pageMutation } from "../../../src/formats/html/data/mutation.js";
import { troublesOf } from "../../../src/formats/html/data/troubles.js";
import { html } from "../../../src/formats/html/markup.js";
import { format as junit } from "../../../src/formats/junit.js";
import { format as markdown } from "../../../src/formats/markdown.js";
import { isTooLarge, mermaidText } from "../../../src/formats/mermaid.js";
import { isOwnOutput } from "../../../src/formats/recognize.js";
import { format as sarif } from "../../../src/formats/sarif/sarif.js";
import { format as tap } from "../../../src/formats/tap.js";

const FORMATS = { junit, tap, sarif, github, markdown };
const SPAN = { file: "a.js", line: 3 };

const item = (label: Item["label"], verdict: Item["verdict"], message: string): Item => ({
  label,
  verdict,
  rule: label === "PASS" ? "check-passed" : "check-assertion",
  name: "check_it",
  headline: "check_it",
  message: [message],
  details: message ? [message] : [],
  place: SPAN,
  group: "a.js",
  durationMs: 5,
});
const digest = (...items: Item[]): Digest => ({
  title: "msdmd run",
  ok: items.every(({ verdict }) => verdict !== "fails"),
  complete: true,
  summary: ["1 contract, 1 check, 0 gaps"],
  items,
});

t.test("the note of a PASS shows in every format, and fails nothing", async (t) => {
  const noted = digest(item("PASS", "passes", "2 of 5 cases skipped"));
  for (const [name, format] of Object.entries(FORMATS)) t.match(format(noted), "2 of 5 cases skipped", name);
  t.notMatch(junit(noted), /<(failure|error|skipped)/);
  t.match(Parser.parse(tap(noted), { strict: true }).find(([type]) => type === "complete")![1], {
    ok: true,
    pass: 1,
    skip: 0,
  });
  t.match([JSON.parse(sarif(noted)).runs[0].results, github(noted)], [[{ level: "note" }], /^::notice /]);

  const whole = digest(item("PASS", "passes", ""));
  t.same([JSON.parse(sarif(whole)).runs[0].results, github(whole)], [[], ""]);
});

t.test("annotations keep to ten of a level, and count the rest", async (t) => {
  const lines = github(digest(...Array(12).fill(item("FAIL", "fails", "100%"))))
    .trimEnd()
    .split("\n");
  t.equal(lines[0], "::error file=a.js,line=3,title=FAIL check_it::check_it%0A100%25");
  t.match([lines.length, lines[9]], [10, "and 3 more errors"]);
});

t.test("msdmd knows its own reports, with either line end", async (t) => {
  for (const each of [digest(item("FAIL", "fails", "wrong")), digestOf({ error: "no root" }, "")])
    for (const [name, format] of Object.entries(FORMATS))
      t.ok(isOwnOutput(format(each)) && isOwnOutput(format(each).replaceAll("\n", "\r\n")), name);
  for (const text of [
    '<!doctype html>\n<html lang="en">\n<head>\n<meta name="generator" content="msdmd 0.1.0" />',
    "PASS  check_it  3 ms\n\n1 contract, 1 check, 0 gaps: graph closed\n1 passed, 0 failed, 0 errors, 0 skipped in 9 ms\n",
    '{ "schemaVersion": "2", "framework": { "name": "msdmd" } }',
    '{ "repo": "shop", "declarations": [], "gaps": [], "edges": [] }',
    "import { defineMsdmdCollection } from './define';\n\nexport default defineMsdmdCollection({\n  declarations: [],",
  ])
    t.ok(isOwnOutput(text), text);
});

t.test("other tools' reports, and files that speak of msdmd, are not its own", async (t) => {
  const texts = [
    "",
    "null",
    '{ "name": "msdmd", "schemaVersion": 1 }',
    '{ "runs": [{ "tool": { "driver": { "name": "other" } } }] }',
    '<?xml version="1.0"?>\n<testsuites name="other">',
    "TAP version 13\n1..1\nok 1 - msdmd\n",
    "<!doctype html>\n<title>msdmd</title>",
    "# Usage\n\n```\n1 contract, 1 check, 0 gaps: graph closed\n```\n",
    `const page = '<meta name="generator" content="msdmd 0.1.0" />';`,
    "# Results\n\n## ✅ msdmd run passed\n",
  ];
  t.same(texts.filter(isOwnOutput), []);
});

t.test("a Mermaid label stays text, and a diagram knows when it is too large", async (t) => {
  const nodes = [{ kind: "contract" as const, id: 'a"]<b>', gaps: [] }];
  t.match(mermaidText({ schemaVersion: 1, nodes, edges: [] }), 'n0["a#34;#93;#60;b#62;"]');
  const edges = (length: number) => Array(length).fill({ from: 0, to: 0, kind: "requires" });
  t.same(
    [500, 501].map((length) => isTooLarge({ schemaVersion: 1, nodes, edges: edges(length) }, "")),
    [false, true],
  );
});

t.test("the page escapes markup and control characters, and nothing for CI", async (t) => {
  t.equal(html`${"::a ##[b] <i>\u001B[31m\0\r\n\t"}`.source, "::a ##[b] &#60;i&#62;\\u0000\n\t");
});

const verdict = (rest: object): any => ({
  killed: 0,
  survived: 0,
  crashed: 0,
  timedOut: 0,
  unreached: 0,
  invalid: 0,
  waived: 0,
  survivors: [],
  waivers: [],
  ...rest,
});
const shown = (mutation: any, hasRung: boolean) =>
  pageMutation(mutation, hasRung).groups.flatMap(({ edits }) => edits.map(({ labels }) => labels.join(", ")));

t.test("each falsifier shows its result, and only a sharp catch earns the rung", async (t) => {
  const falsifier = (rest: object) => ({
    ...SPAN,
    why: "too low",
    also: [],
    changes: [{ ...SPAN, diff: "- 1\n+ 0" }],
    ...rest,
  });
  const caught = { status: "caught", check: "check_it", assertion: SPAN };
  const good = [falsifier(caught), falsifier({ ...caught, blunt: "it erases a result" })];
  const bad = [
    falsifier({ status: "missed", message: "every check passed" }),
    falsifier({ status: "inconclusive", cause: "does-not-compile", message: "bad token" }),
  ];
  t.same(shown(verdict({ falsifiers: good }), true), ["caught, earned the rung", "blunt"]);
  const mutation = verdict({ falsifiers: [...good, ...bad] });
  t.same(shown(mutation, false), ["caught", "blunt", "missed", "inconclusive"]);
  const { notes, groups } = pageMutation(mutation, false);
  t.same(notes, [], "no counts of mutants where none was tried");
  t.match(groups[0]!.edits, [
    { title: "too low", changes: [{ span: "a.js:3", diff: "- 1\n+ 0" }] },
    { remarks: [/it erases a result/] },
    { remarks: ["every check passed"] },
    { remarks: ["does not compile: bad token"] },
  ]);
  const troubles = (each: object) =>
    troublesOf({ witnesses: [{ state: "passed" }], mutation: each } as any, []);
  t.same(
    [troubles(mutation), troubles({ ...mutation, stale: "a.js changed" })],
    [["missed", "inconclusive", "blunt"], ["stale"]],
  );
});

t.test("the page shows each mutant that survived, and none as earning a rung", async (t) => {
  const mutant = (id: string) => ({ ...SPAN, id, operator: "condition", diff: "" });
  t.same(shown(verdict({ survivors: [mutant("a"), mutant("b")] }), true), ["survived", "survived"]);
});
