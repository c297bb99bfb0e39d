import t from "tap";
import { checks, contracts } from "../support/blocks.js";
import { EVERY_REPORT, FORMATS, readCommands, readReports } from "../support/consumers.js";
import { Project } from "../support/project.js";

const LINES = [
  '1. add({"sku": "a"}) -> 3',
  "]]></failure></script></details><img src=x> & &amp;",
  "ok 9 - forged # SKIP",
  "Bail out!",
  "Subtest: inner",
  "...",
  "```",
  "| a | b | @someone #12 www.example.invalid 100%0A \\",
  "é 😀 key: 'value'",
];
const COMMANDS = ["::error::forged", "  ::stop-commands::x", "see ##[error]forged", "[a](b) {0}"];
const CONTROLS = "\0\u0007\u001B[2J\r\u0085\u2028\u202E\uFFFF\uD800";
const UNSAFE = /[\0-\b\v-\u001F\u007F-\u009F\u2028\u202E]/;
const OWN_TAGS = ["br", "code", "details", "h2", "h3", "li", "p", "pre", "summary", "ul"];

t.test("a message of many awkward lines reaches every reader whole", async (t) => {
  const message = JSON.stringify([...LINES, ...COMMANDS, CONTROLS].join("\n"));
  const project = new Project({
    "a.js": contracts("//", { id: "promise", then: "<b>bold</b> | `x`" }),
    "a.test.mjs": `${checks("//", "test_it")}import assert from "node:assert";
export function test_it() { console.log(${message}); assert.fail(${message}); }`,
  });
  t.equal(project.msdmd(["run", ...EVERY_REPORT]).status, 1);
  const { green, faults, raw, json, junit, tap, sarif, github, markdown } = readReports(project);
  t.same([green, faults], [[], []]);
  t.same([junit.cases.length, tap.points.length, tap.prove.tests, github.length], [1, 1, 1, 1]);
  const seen = {
    text: raw("text").replace(/^ {5}/gm, ""),
    json: json.results[0].message,
    junit: junit.cases[0]!.body,
    tap: tap.points[0].diag.message,
    sarif: sarif.results[0]!.text.replace(/\\([\\[\]])/g, "$1"),
    github: github[0]!.message,
    markdown: markdown.text,
  };
  for (const [format, text] of Object.entries(seen)) t.ok(text.includes(LINES.join("\n")), format);
  t.match(sarif.results[0]!.text, "\\[a\\](b) {{0}}", "no link and no placeholder");
  t.match(json.results[0].message, COMMANDS.join("\n"), "JSON stays exact");
  t.same(markdown.tags, ["code", "h2", "h3", "p", "pre"]);
  for (const format of FORMATS) {
    t.notMatch(raw(format), UNSAFE, `${format} on a terminal`);
    if (format !== "github") t.same(readCommands(raw(format)), [], `${format} in a CI log`);
  }
});

t.test("awkward titles and paths change no verdict", async (t) => {
  const titles = ["a # TODO list", "b \\# SKIP", "c {", "`d` <i>|</i> @someone", "e\nok 7", "same", "same"];
  const file = 'x, y: "50%" #1 <é>.test.mjs';
  const project = new Project({
    "a.js": contracts("//", "promise"),
    [file]: `import { test } from "node:test";\n${titles.map((title) => `test(${JSON.stringify(title)}, () => {});\n`).join("")}`,
  });
  project.msdmd(["audit", ...EVERY_REPORT]);
  const { green, faults, json, junit, tap, sarif, github, markdown } = readReports(project);
  const gaps = titles.length + 1;
  t.same([green, faults, json.gaps.length, tap.prove.tests], [[], [], gaps, gaps]);
  t.same(
    tap.points.map(({ ok, skip, todo }) => ok || skip || todo),
    Array(gaps).fill(false),
  );
  t.equal(new Set(junit.cases.map(({ classname, name }) => classname + name)).size, gaps);
  const files = ["a.js", ...titles.map(() => file)];
  t.same(
    [junit.cases, github].map((each) => each.map((one) => one.file)),
    [files, files],
  );
  t.same(
    sarif.results.map(({ place }) => place.replace(/:\d+$/, "")),
    files,
  );
  t.same(
    markdown.tags.filter((tag) => !OWN_TAGS.includes(tag)),
    [],
  );
  t.same(markdown.prose.trim().split(/\s*\n\s*/), ["❌ msdmd audit failed", `Gaps (${gaps})`]);
  t.match(markdown.text, titles[3]);
});
