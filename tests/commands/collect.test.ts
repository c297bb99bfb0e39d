import { readFileSync } from "node:fs";
import { basename } from "node:path";
import { pathToFileURL } from "node:url";
import t from "tap";
import { block, checks, contracts } from "../support/blocks.js";
import { Project } from "../support/project.js";
import { schemaErrors } from "../support/schemas.js";

// === CHECKS ===
// id: check_collect_bytes
//   proves: collection_is_the_conventions
//   call: self::the module is the convention's, to the byte: sorted keys, ASCII, two spaces
//   mutates: tempdir
//   cleanup: tempdir_teardown
//
// id: check_collect_every_block
//   proves: collection_is_the_conventions
//   call: self::every block is collected, in any language, and none from a string
//   mutates: tempdir
//   cleanup: tempdir_teardown
//
// id: check_collect_edges
//   proves: collection_is_the_conventions
//   call: self::fields become edges, but not hmmm, and a title's commas separate nothing
//   mutates: tempdir
//   cleanup: tempdir_teardown
//
// id: check_collect_module_loads
//   proves: collection_is_the_conventions
//   call: self::--out writes a module that loads, lists what lacks a block, and is the same next time
//   mutates: tempdir
//   cleanup: tempdir_teardown
//
// id: check_collect_encodings
//   proves: collection_drops_nothing_in_silence
//   call: self::a file reads the same however it was saved
//   mutates: tempdir
//   cleanup: tempdir_teardown
//
// id: check_collect_faults
//   proves: collection_drops_nothing_in_silence
//   call: self::a block that cannot be read whole is named, and the command exits 1
//   mutates: tempdir
//   cleanup: tempdir_teardown
// === END CHECKS ===

const BLOCKS =
  "BOUNDARIES CAPABILITIES CHECKS CONTRACTS DEPENDENCIES DOCS FRONTEND_META LLMS MODULE_BUILD OWNERS RATIOS".split(
    " ",
  );
const names = ({ declarations }: any) =>
  declarations.map(({ file, block, id }: any) => `${file} ${block} ${id}`);

t.test("the module is the convention's, to the byte: sorted keys, ASCII, two spaces", async (t) => {
  const project = new Project({ "a.py": block("#", "OWNERS", [{ id: "core", owner: "Zoë", area: "😀" }]) });
  const expected = `import { defineMsdmdCollection } from "./.agents/skills/msdmd/collection";

export default defineMsdmdCollection({
  "declarations": [
    {
      "block": "OWNERS",
      "fields": {
        "area": "\\ud83d\\ude00",
        "owner": "Zo\\u00eb"
      },
      "file": "a.py",
      "id": "core"
    }
  ],
  "edges": [
    {
      "from": "core",
      "kind": "owns",
      "source_block": "OWNERS",
      "source_id": "core",
      "to": "Zo\\u00eb"
    }
  ],
  "gaps": [],
  "repo": "shop",
  "source_commit": "abc123"
});
`;
  t.same(project.msdmd(["collect", "--repo", "shop", "--source-commit", "abc123"]), {
    status: 0,
    stdout: expected,
    stderr: "",
  });
});

t.test("every block is collected, in any language, and none from a string", async (t) => {
  const project = new Project({
    "a.py": BLOCKS.toReversed()
      .map((name) => block("#", name, [{ id: "x" }]))
      .join(""),
    "b.ts": `${block("//", "DOCS", [{ id: "z" }, { id: "y" }])}const sample = \`\n${block("//", "DOCS", [{ id: "data" }])}\`;\n`,
    "c.sql": block("--", "OWN_KIND", [{ id: "own" }]) + block("--", "DOCS", [{ id: "w" }]),
  });
  const all = project.json(["collect"]);
  t.same([all.status, all.repo, schemaErrors("collect", all)], [0, basename(project.root), []]);
  t.same(names(all), [
    ...BLOCKS.map((name) => `a.py ${name} x`),
    "b.ts DOCS y",
    "b.ts DOCS z",
    "c.sql DOCS w",
  ]);
  t.same(names(project.json(["collect", "--block", "OWN_KIND", "--block", "LLMS"])), [
    "a.py LLMS x",
    "c.sql OWN_KIND own",
  ]);
  t.match(project.msdmd(["collect", "--block", "docs"]), { status: 2, stdout: "", stderr: /in capitals/ });
});

t.test("fields become edges, but not hmmm, and a title's commas separate nothing", async (t) => {
  const fields = { requires: "b, a", exposes: "e", owner: "hmmm", covers: "c", boundaries: "net", note: "n" };
  const project = new Project({
    "a.py": block("#", "CAPABILITIES", [{ id: "cap", ...fields }]),
    "a.test.js": checks("//", { id: "it", proves: "p, q", call: "self::adds, then removes" }),
  });
  t.same(
    project.json(["collect"]).edges.map(({ from, kind, to }: any) => `${from} ${kind} ${to}`),
    [
      "cap covers c",
      "cap exposes e",
      "cap requires a",
      "cap requires b",
      "cap risk net",
      "it calls self::adds, then removes",
      "it claims_proves p",
      "it claims_proves q",
    ],
  );
});

t.test("--out writes a module that loads, lists what lacks a block, and is the same next time", async (t) => {
  const then = '"); */ </script> \\ ${x} `';
  const project = new Project({
    "a.js": contracts("//", { id: "promise", then }),
    "b.py": "",
    "define.cjs": "exports.defineMsdmdCollection = (collection) => collection;",
    "msdmd.json": '{ "exclude": ["define.cjs"] }',
  });
  const args = ["collect", "--out", "shop_msdmd.mts", "--import-path", "./define.cjs"];
  args.push("--expected-block", "DOCS", "--expected-block", "CONTRACTS");
  t.same(project.msdmd(args), { status: 0, stdout: "", stderr: "" });
  const first = readFileSync(project.path("shop_msdmd.mts"), "utf8");
  project.msdmd(args);
  t.equal(readFileSync(project.path("shop_msdmd.mts"), "utf8"), first);

  project.write({ "copy.mjs": first });
  const { default: collection } = await import(pathToFileURL(project.path("copy.mjs")).href);
  t.equal(collection.declarations[0].fields.then, then);
  t.same(collection.gaps, [
    { file: "a.js", missing: ["DOCS"] },
    { file: "b.py", missing: ["CONTRACTS", "DOCS"] },
  ]);
});

t.test("a file reads the same however it was saved", async (t) => {
  const text = block("#", "DOCS", [{ id: "guide", summary: "café\n#     au lait" }]);
  const { declarations } = new Project({
    "crlf.py": `\uFEFF${text.replaceAll("\n", "\r\n")}`,
    "docstring.py": `"""\n${text}"""\n`,
    "latin.py": Buffer.from(text, "latin1"),
    "wide.py": Buffer.from(`\uFEFF${text}`, "utf16le"),
  }).json(["collect"]);
  t.same(
    declarations.map(({ fields }: any) => fields),
    Array.from({ length: 4 }, () => ({ summary: "café au lait" })),
  );
});

t.test("a block that cannot be read whole is named, and the command exits 1", async (t) => {
  const whole = block("#", "DOCS", [{ id: "guide" }]);
  const project = new Project({
    "a.py": "# === DOCS ===\n# id: kept\n",
    "b.py": Buffer.from([...Buffer.from(whole)].flatMap((byte) => [byte, 0, 0, 0])),
  });
  const { status, stdout, stderr } = project.msdmd(["collect", "--format", "json"]);
  t.same([status, names(JSON.parse(stdout))], [1, ["a.py DOCS kept"]]);
  t.same(stderr.match(/^GAP.*/gm), [
    "GAP  a.py has a DOCS block with no END",
    "GAP  b.py is binary, or in an encoding other than UTF-8, Latin-1 or UTF-16 with a byte-order mark",
  ]);
});
