import t from "tap";
import { planDeclare } from "../../../src/commands/declare/plan.js";
import { filesAfter } from "../../../src/session/editing/files.js";
import { checks, contracts } from "../../support/blocks.js";
import { projectIn } from "../../support/falsifiers.js";

const SMALL = { "msdmd.json": '{ "undeclared": "none" }' };

/** The files that declaring changes, with each block shortened to its name and ids. */
async function declared(
  files: Record<string, string>,
  source: string | undefined,
  test: string,
  id = "capped",
) {
  const project = await projectIn({ ...SMALL, ...files });
  const promise = source && { in: source, given: "a load", then: "it fits" };
  const { edits } = await planDeclare(project, { id, promise, test, mayGrowBaseline: false });
  const whole = Object.fromEntries(
    filesAfter(project.tree, edits).map(({ path, content }) => [
      path.replace("/project/", ""),
      String(content),
    ]),
  );
  const shortened = (text: string) =>
    text.replace(/^\S+ === (\w+) ===\n[^]*?=== END \w+ ===$/gm, (block, name) =>
      [name, ...block.match(/(?<=id: )\w+/g)].join(" "),
    );
  return { whole, short: Object.values(whole).map(shortened) };
}

t.test("a new block stands above the code or the test that it is about", async (t) => {
  const shelf =
    "import os\n\n\ndef weigh(n):\n    return n\n\n\n# Why.\n@cache(\n    size=1,\n)\ndef load(n):\n    return n\n";
  const test =
    'from shelf import load, weigh\n\n\ndef test_a():\n    pass\n\n\nclass TestLoad:\n    TEXT = """\ndef no():\n"""\n\n' +
    "    def test_cap(self):\n        n = weigh(9)\n        assert load(n) == 5\n";
  const python = await declared(
    { "shelf.py": shelf, "test_shelf.py": test },
    "shelf.py",
    "test_shelf.py::test_cap",
  );
  t.strictSame(python.short, [
    shelf.replace("# Why", "CONTRACTS capped\n\n\n# Why"),
    test.replace("class ", "CHECKS check_capped\n\n\nclass "),
  ]);

  const cart = 'import {\n  a,\n} from "a";\n\n/**\n * Sums.\n */\nexport const total = () => 1;\n';
  const spec =
    'import { it } from "vitest";\n\nit("a", () => {});\n\ndescribe("cart", () => {\n  it("b", () => {});\n  it("c", () => {});\n});\n';
  const first = await declared({ "cart.ts": cart, "cart.test.ts": spec }, "cart.ts", "cart.test.ts::b");
  const second = await declared(first.whole, "cart.ts", "cart.test.ts::c", "more");
  t.strictSame(second.short, [
    spec.replace("describe", "CHECKS check_capped check_more\n\ndescribe"),
    cart.replace("/**", "CONTRACTS capped more\n\n/**"),
  ]);
});

t.test("the gap for a test that moved says where to, and declaring moves its entry", async (t) => {
  const entry = { id: "test_cap", proves: "capped", timeout: "7" };
  const files = {
    "shelf.py": contracts("#", "capped"),
    "test_old.py": `${checks("#", entry)}\nimport shelf\n`,
    "test_new.py": "import shelf\n\n\ndef test_cap():\n    pass\n",
  };
  const before = (await projectIn({ ...SMALL, ...files })).graph;
  t.match(before.gaps, [{ remedy: "test_new.py:4, `msdmd declare capped --test" }]);
  const { whole } = await declared(files, undefined, "test_new.py::test_cap");
  t.equal(whole["test_old.py"], "import shelf\n");
  const after = (await projectIn({ ...SMALL, ...files, ...whole })).graph;
  const entries = ({ checks: all }) => all.map(({ id, fields }) => [id, fields]);
  t.strictSame([after.gaps, entries(after), after.checks[0].file], [[], entries(before), "test_new.py"]);
});

t.test("a component's contract goes into its script", async (t) => {
  const test = { "a.test.js": 'test("a", () => {});\n' };
  const into = async (file: string, text: string) =>
    (await declared({ ...test, [file]: text }, file, "a.test.js::a")).short[1];
  const vue =
    '<template>\n<p />\n</template>\n<script setup generic="T extends A<B>">\nconst a = 1;\n</script>\n';
  t.equal(await into("b.vue", vue), vue.replace("const", "CONTRACTS capped\n\nconst"));
  t.equal(await into("b.astro", "---\n---\n<p />\n"), "---\nCONTRACTS capped\n\n---\n<p />\n");
  await t.rejects(into("b.svelte", "<p />\n"), /b.svelte has no script/);
});
