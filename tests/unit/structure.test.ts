// The rules of the source's structure that its imports alone cannot show.
import { readdirSync, readFileSync } from "node:fs";
import { fileURLToPath } from "node:url";
import t from "tap";
import { FRAMEWORKS } from "../../src/frameworks/index.js";
import { LANGUAGES } from "../../src/languages/index.js";
import { groupBy } from "../../src/model/lists/group-by.js";

const SOURCE = fileURLToPath(new URL("../../src/", import.meta.url));
const files = readdirSync(SOURCE, { recursive: true, encoding: "utf8" })
  .filter((file) => /\.c?ts$/.test(file))
  .map((file) => ({
    file,
    code: readFileSync(SOURCE + file, "utf8").replace(/^\s*(?:\/\/|\/?\*).*$/gm, ""),
  }));

/** TAP is also a format of reports, and `python` a key of msdmd.json. */
const OTHER_MEANING = { tap: /^(?:formats|output)\//, python: /^session\/against\/settings\.ts$/ };

t.test("the core names no language and no framework", async (t) => {
  const names = [...LANGUAGES, ...FRAMEWORKS].map(({ name }) => name).filter((name) => name !== "other");
  const core = files.filter(({ file }) => !/^(?:languages|frameworks|child|pretense)\//.test(file));
  const mentions = core.flatMap(({ file, code }) =>
    names
      .filter((name) => code.includes(`"${name}"`) && !OTHER_MEANING[name]?.test(file))
      .map((name) => `${file}: ${name}`),
  );
  t.strictSame(mentions, []);
});

t.test("no type's name is declared twice", async (t) => {
  const declarations = files.flatMap(({ file, code }) =>
    [...code.matchAll(/^(?:export )?(?:abstract )?(?:interface|type|class) (\w+)/gm)].map(([, name]) => ({
      name,
      file,
    })),
  );
  const repeated = [...groupBy(declarations, ({ name }) => name)].filter(
    ([, places]) => new Set(places.map(({ file }) => file)).size > 1,
  );
  t.strictSame(
    repeated.map(([name, places]) => `${name}: ${places.map(({ file }) => file).join(", ")}`),
    [],
  );
});
