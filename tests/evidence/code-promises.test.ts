// === CHECKS ===
// id: check_installed_copy_stands_for_its_source
//   proves: installed_copy_stands_for_its_source
//   call: self::a Python package's installed copy counts while it equals the source
//   mutates: tempdir
//   cleanup: tempdir_teardown
//
// id: check_old_build_backs_nothing
//   proves: old_build_backs_nothing
//   call: self::built output counts while it is up to date
//   mutates: tempdir
//   cleanup: tempdir_teardown
// === END CHECKS ===
import t from "tap";
import { repository } from "../support/adoption.js";
import { checks, contracts } from "../support/blocks.js";
import { BUILT, OUTPUT, staleness, verdict } from "../support/evidence.js";

t.test("a Python package's installed copy counts while it equals the source", async (t) => {
  const source = {
    "shop/__init__.py": `${contracts("#", "a")}from .rates import RATE\n`,
    "shop/rates.py": "RATE = 7\n",
  };
  const under = (folder: string) =>
    Object.fromEntries(Object.entries(source).map(([file, text]) => [`${folder}/${file}`, text]));
  const project = repository({
    ...under("src"),
    ...under("env/site-packages"),
    "env/site-packages/My_Shop-1.0.dist-info/RECORD":
      "shop/__init__.py,,\r\nshop/rates.py,,\r\nshop/_version.py,,\r\n",
    ".gitignore": "env\n__pycache__",
    "pyproject.toml": '[project]\nname = "my-shop"\n',
    "test_shop.py": `${checks("#", { id: "check_a", proves: "a", call: "self::test_a" })}import shop, unittest
class Shop(unittest.TestCase):
    def test_a(self):
        self.assertEqual(shop.RATE, 7)
`,
  });
  const run = () =>
    verdict(project, ["--", "python3", "-m", "unittest"], { PYTHONPATH: project.path("env/site-packages") });
  t.strictSame(run(), [0]);
  project.write({ "src/shop/rates.py": "RATE = 8\n" });
  t.strictSame(staleness(project), { check_a: "src/shop/rates.py changed" });
  t.strictSame(run(), [
    1,
    "it ran an installed copy of My_Shop, in which src/shop/rates.py differs from the source: install it again",
  ]);
});

t.test("built output counts while it is up to date", async (t) => {
  const project = repository(BUILT).write(OUTPUT);
  t.strictSame(verdict(project), [0]);
  project.write({ "src/rates.ts": "export const rate = 8;\n" });
  t.strictSame(staleness(project), { check_a: "src/rates.ts changed" });
  t.strictSame(verdict(project), [1, "it ran dist, which is older than src/rates.ts: build it again"]);
  t.match(verdict(project.write(OUTPUT)), [
    1,
    /^it ran dist, which is as it was before the code of src\/rates.ts changed/,
  ]);
  t.strictSame(verdict(project.write({ "dist/rates.js": "exports.rate = 7; // built again\n" })), [0]);
});
