// What a Python failure says of its origin, by which a trial tells a catch from a slip.
import { execFileSync } from "node:child_process";
import { join } from "node:path";
import t from "tap";
import { CHECKOUT } from "../../support/project.js";

const DESCRIBE = `
import json, sys
from msdmd_child.outcomes import of_exception
def origin(code):
    try:
        exec(code, {})
    except Exception as exception:
        outcome = of_exception(exception)
        details = outcome.get("assertion") or outcome["thrown"]
        return [details.get(field, "").partition(":")[0] for field in ("slip", "slipBehind")]
print(json.dumps([origin(code) for code in json.load(sys.stdin)]))
`;

t.test("only what Python or its standard library raised by itself is a slip", async (t) => {
  const table: [code: string, slip: string, slipBehind: string][] = [
    ["mni(1, 2)", "NameError", ""],
    ["open('/no/such/file')", "FileNotFoundError", ""],
    ["import json; json.loads('{')", "JSONDecodeError", ""],
    ["import no_such_module", "ModuleNotFoundError", ""],
    ["def f(): f()\nf()", "RecursionError", ""],
    ["try: None.size\nexcept AttributeError: raise", "AttributeError", ""],
    ["raise TypeError('on purpose')", "", ""],
    ["try: raise KeyError\nfinally: pass", "", ""],
    ["assert 1 == 2", "", ""],
    ["import unittest; unittest.TestCase().fail()", "", ""],
    ["try: mni()\nexcept Exception: assert False", "", "NameError"],
    ["try: {}[1]\nexcept KeyError: raise ValueError from None", "", "KeyError"],
  ];
  const found = execFileSync("python3", ["-B", "-c", DESCRIBE], {
    cwd: join(CHECKOUT, "src/child/python"),
    input: JSON.stringify(table.map(([code]) => code)),
    encoding: "utf8",
  });
  t.strictSame(
    JSON.parse(found).map((origin, at) => [table[at]![0], ...origin]),
    table,
  );
});
