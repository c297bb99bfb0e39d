import t from "tap";
import { withRenamedCode } from "../../../src/session/gate/renamed-code.js";

/** `product` maps each file to its two versions. Undefined where the base's test stays as it is. */
function rewritten(
  [before, now]: string[],
  product: Record<string, string[]>,
  followsMoves = true,
  file = "t/a.test.js",
) {
  const versions = Object.entries(product).map(([path, [was, is]]) => ({ file: path, before: was, now: is }));
  return withRenamedCode([{ file, fileToday: file, before, now }], versions, followsMoves).get(file);
}

t.test("the base's test takes a new name, and keeps its assertion and its value", async (t) => {
  const product = { "src/a.js": ["export function parse() {}", "export function read() {}"] };
  t.equal(
    rewritten(["expect(parse(JSON.parse(x))).toBe(1);", "expect(read(JSON.parse(x))).not.toBe(2);"], product),
    "expect(read(JSON.parse(x))).toBe(1);",
  );
});

t.test("a word that the product only uses is no name of its own", async (t) => {
  const swaps = [
    ["return true;", "return false;", "assert(f() === true)", "assert(f() === false)"],
    ["raise ValueError(x)", "raise TypeError(x)", "raises(ValueError)", "raises(TypeError)"],
    ["return Status.DENIED", "return Status.ALLOWED", "f() == DENIED", "f() == ALLOWED"],
    ["const a = 1;", "const toBeDefined = 1;", "expect(f()).toBe(1)", "expect(f()).toBeDefined(1)"],
  ];
  for (const [was, is, ...test] of swaps) t.equal(rewritten(test, { "src/a.js": [was, is] }), undefined, is);
});

t.test("keys, parameters and modules are names too", async (t) => {
  const python = (test: string[], product) => rewritten(test, product, false, "t/test_a.py");
  t.equal(
    rewritten(["f().total", "f().sum"], { "a.js": ["return { total: 1 };", "return { sum: 1 };"] }),
    "f().sum",
  );
  t.equal(
    python(["f(cap=1)", "f(limit=2)"], { "a.py": ["def f(x, cap):", "def f(x, limit):"] }),
    "f(limit=1)",
  );
  t.equal(
    python(["from p import old\nold.f(1)", "from p import new\nnew.f(2)"], {
      "p/old.py": ["pass", ""],
      "p/new.py": ["", "pass"],
    }),
    "from p import new\nnew.f(1)",
  );
});

t.test("an import follows code into another module only where the old one fails to load", async (t) => {
  const product = { "src/a.js": ["const f = 1, g = 2;", "const f = 1;"], "src/b.js": ["", "const g = 2;"] };
  const test = [
    'import { is } from "./is.js";\nimport { f, g } from "../src/a.js";\nis(g, 2);\n',
    'import { is } from "./lax.js";\nimport { f } from "../src/a.js";\nimport { g } from "../src/b.js";\nis(g, 3);\n',
  ];
  t.equal(rewritten(test, product), test[1].replace("lax", "is").replace("3", "2"));
  t.equal(rewritten(test, product, false), undefined);
});
