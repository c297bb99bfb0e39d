// What a Python check's result depends on, where one process runs many test files.
import t from "tap";
import { whileEdited } from "../../support/evidence.js";
import { declared, NO_PLUG_INS, pythonProject, runOf, staleChecks } from "./projects.js";

const file = (name: string, head: string, body = "pass") => ({
  [`tests/test_${name}.py`]: declared(
    `import unittest\n${head}\nclass Case(unittest.TestCase):\n    def test_${name}(self):\n        ${body}`,
  ),
});

const project = pythonProject({
  ".gitignore": "*.db\n*.flag\n*.local\nlocal_*.py\n",
  "base.py": "",
  "middle.py": "import base\n",
  "lazy.py": "def load():\n    import late\n",
  "late.py": "",
  "named.py": "",
  "pkg/__init__.py": "",
  "pkg/part.py": "",
  "cached.py":
    "import functools\n@functools.lru_cache\ndef rates():\n    with open('rates.local') as file: return file.read()\n",
  "rates.local": "",
  "my rates.db": "",
  "tests/__init__.py": "",
  ...file("a", "import base, cached, lazy, named, pkg.part", "lazy.load(); cached.rates()"),
  ...file("b", "import middle"),
  ...file("c", "import lazy", "lazy.load()"),
  ...file("d", "import cached, importlib", "cached.rates(); importlib.import_module('nam' + 'ed')"),
  ...file(
    "e",
    "import pathlib, sqlite3",
    "from pkg import part; pathlib.Path('closed.flag').exists(); sqlite3.connect('file:my%20rates.db?mode=ro', uri=True).close()",
  ),
  ...file("f", "try: import local_settings\nexcept ImportError: pass"),
});
project.git("init");

for (const args of [
  ["--isolation", "check"],
  ["--isolation", "session"],
  ["--", "python3", "-m", "unittest"],
]) {
  t.test(args.join(" "), async (t) => {
    const { totals, results } = runOf(project, args, NO_PLUG_INS);
    t.equal(totals.PASS, 6, results.map(({ message }) => message).join(""));
    const expected = {
      "base.py": "ab",
      "late.py": "ac",
      "named.py": "ad",
      "rates.local": "ad",
      "pkg/part.py": "ae",
      "closed.flag": "e",
      "my rates.db": "e",
      "local_settings.py": "f",
    };
    const staleAfter = (name: string) =>
      whileEdited(project, { [name]: "\n" }, staleChecks)
        .map((id) => id.at(-1))
        .join("");
    t.strictSame(Object.fromEntries(Object.keys(expected).map((name) => [name, staleAfter(name)])), expected);
  });
}
