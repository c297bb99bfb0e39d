import { existsSync, readFileSync } from "node:fs";
import { dirname, join } from "node:path";
import t from "tap";
import { CATALOGUE } from "../../src/commands/catalogue.js";
import { CHECKOUT, Project } from "../support/project.js";
import { schemaErrors } from "../support/schemas.js";
import { fenced, PAGES, textOf } from "./pages.js";

const schema = (name: string) =>
  JSON.parse(readFileSync(join(CHECKOUT, `schemas/${name}.schema.json`), "utf8"));
const missingFrom = (text: string, words: string[]) => words.filter((word) => !text.includes(word));

const linksIn = (page: string) =>
  [...textOf(page).matchAll(/\]\((?!https?:)([^)#]*)(?:#([^)]*))?\)/g)].map(([, link, anchor]) => ({
    page,
    file: link ? join(dirname(page), link) : page,
    anchor,
  }));

/** As GitHub makes them from headings. */
const anchorsOf = (page: string) =>
  [
    ...textOf(page)
      .replace(/^```[^]*?^```$/gm, "")
      .matchAll(/^#+ (.*)/gm),
  ].map(([, heading]) =>
    heading!
      .toLowerCase()
      .replace(/[^\p{L}\d _-]/gu, "")
      .replaceAll(" ", "-"),
  );

t.test("every link leads to a file and a heading, and the README lists every page", async (t) => {
  const dead = PAGES.flatMap(linksIn).filter(
    ({ file, anchor }) => !existsSync(join(CHECKOUT, file)) || (anchor && !anchorsOf(file).includes(anchor)),
  );
  t.strictSame(
    dead.map(({ page, file, anchor = "" }) => `${page} -> ${file}#${anchor}`),
    [],
  );
  const listed = linksIn("README.md").map(({ file }) => file);
  t.strictSame(
    PAGES.filter((page) => !listed.includes(page)),
    ["README.md"],
  );
});

t.test("every command and flag is in the manual", async (t) => {
  const project = new Project();
  const manual = PAGES.map(textOf).join("\n");
  for (const name of Object.keys(CATALOGUE)) {
    const flags = project.msdmd([name, "--help"]).stdout.match(/--[a-zA-Z-]+/g)!;
    t.strictSame(missingFrom(manual, [`msdmd ${name}`, ...flags]), [], name);
  }
});

t.test("the configuration page has every key, in a valid example", async (t) => {
  const keys = Object.keys(schema("config").properties).map((key) => `\`${key}`);
  t.strictSame(missingFrom(textOf("docs/configuration.md"), keys), []);
  t.strictSame(schemaErrors("config", JSON.parse(fenced("docs/configuration.md", "json")[0]!)), []);
});

t.test("SKILL.md's samples close and pass, and it covers every gap and reason", async (t) => {
  const samples = fenced("SKILL.md", "ts");
  const project = new Project(Object.fromEntries(samples.map((code) => [/^\S+ (\S+)/.exec(code)![1], code])));
  t.match(project.json(["run", "--strict"]), { status: 0, closed: true, totals: { PASS: 1 } });

  const membersOf = (file: string, type: string) =>
    new RegExp(`type ${type} =([^;]+)`)
      .exec(textOf(file))![1]!
      .match(/"[^"]+"/g)!
      .map((word) => word.replaceAll('"', "`"));
  const words = [
    ...membersOf("src/model/graph.ts", "GapKind"),
    ...membersOf("src/model/outcome.ts", "ErrorReason"),
    ...membersOf("src/model/outcome.ts", "SkipReason"),
  ];
  t.strictSame(missingFrom(textOf("SKILL.md"), words), []);
  t.match(textOf("SKILL.md"), /^---\nname: msdmd\ndescription: .+\n---\n/);
});
