import { spawnSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { fileURLToPath } from "node:url";
import t from "tap";
import { compareOutlines, factsIn } from "../../bench/python-outline/compare.js";
import { named } from "../support/adoption.js";
import { Project } from "../support/project.js";

// A sample's `.facts` file is what the Python in its name answers, as the last test confirms where it can.
const SAMPLES = { "3.8": "statements", "3.12": "generics-and-fields", "3.14": "templates" };
const pathOf = (name: string) => fileURLToPath(new URL(`../fixtures/python-syntax/${name}`, import.meta.url));
const read = (name: string) => readFileSync(pathOf(name), "utf8");

t.test("the outline is the one that Python's own parser gives", async (t) => {
  for (const name of Object.values(SAMPLES))
    t.strictSame(
      factsIn(read(`${name}.txt`)).sort(),
      read(`${name}.facts`).trimEnd().split("\n").sort(),
      name,
    );
});

t.test("the audit finds the tests among the newest syntax, whichever Python is installed", async (t) => {
  const project = new Project({
    "test_a.py": read("generics-and-fields.txt"),
    "test_b.py": read("templates.txt"),
    "msdmd.baseline": "",
  });
  t.strictSame(named(project.json(["audit"]).gaps), [
    "undeclared-check test_generic",
    "undeclared-check Cases.test_in_generic_class",
    "undeclared-check test_after_fields",
    "undeclared-check test_defaults",
    "undeclared-check test_after_templates",
  ]);
});

t.test("python3 agrees on the samples that it is new enough for, and on some of its library", async (t) => {
  const ask = (code: string) => spawnSync("python3", ["-c", code], { encoding: "utf8" }).stdout.trim();
  const minor = Number(ask("import sys; print(sys.version_info[1])"));
  const files = [
    ...Object.entries(SAMPLES).flatMap(([since, name]) =>
      Number(since.slice(2)) <= minor ? pathOf(`${name}.txt`) : [],
    ),
    ...ask(
      "import enum, typing, dataclasses as d; print(enum.__file__, typing.__file__, d.__file__, sep='\\n')",
    ).split("\n"),
  ];
  const { facts, ...rest } = compareOutlines("python3", files);
  t.strictSame(rest, { files: files.length, refused: 0, disagreements: [] });
  t.ok(facts > 300);
});
