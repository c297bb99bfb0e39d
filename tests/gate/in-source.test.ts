// The gate, where a test shares its file with the product's code.
import t from "tap";
import { NO_PLUG_INS } from "../frameworks/python/projects.js";
import { committed, repository } from "../support/adoption.js";
import { checks, contracts } from "../support/blocks.js";
import { falsifiers } from "../support/falsifiers.js";
import { edited, findings } from "./shop.js";

const MODULE = "names.py";
const CODE = `def listed(*names):
    """
    >>> listed("b", "a")
    'a, b'
    """
    return ", ".join(sorted(names))

def check_listed():
    assert listed("b", "a") == 'a, b'
`;
const NO_SPACE: [string, string][] = [
  ["'a, b'", "'a,b'"],
  ['", ".join', '",".join'],
];

function findingsAfter(call: string, edits: [string, string][], more = {}) {
  const blocks = contracts("#", "promise") + checks("#", { id: "check_listed", call: `self::${call}` });
  const project = committed(
    repository({ "msdmd.json": '{ "undeclared": "none" }', [MODULE]: blocks + CODE, ...more }),
  );
  edited(project, ...edits.map((edit): [string, string, string] => [MODULE, ...edit]));
  return findings(project.json(["gate", "--against", "main"], { env: NO_PLUG_INS }));
}

t.test("a doctest may grow stronger while its module changes", async (t) => {
  const edits: [string, string][] = [
    ["    'a, b'\n", "    'a, b'\n    >>> listed()\n    ''\n"],
    ["def listed", "LIMIT = 3\ndef listed"],
  ];
  const unsorted = falsifiers("promise", [MODULE, "sorted(names)", "list(names)"]);
  t.same(findingsAfter("listed.__doc__", edits, unsorted), []);
});

t.test("the base's doctest judges the new code, down to a space in what it expects", async (t) => {
  t.same(findingsAfter("listed.__doc__", NO_SPACE), ["APPROVE behaviour-changed check_listed"]);
});

t.test(
  "a function that cannot be put back needs approval for a space in a string, and none for layout",
  async (t) => {
    t.same(findingsAfter("check_listed", NO_SPACE), ["APPROVE check-not-compared check_listed"]);
    t.same(findingsAfter("check_listed", [["== 'a, b'", '==  "a, b"']]), []);
  },
);

t.test("a module that gains a doctest does not get its old code back", async (t) => {
  const test = `${checks("#", { id: "check_cap", call: "self::test_cap" })}import fees\ndef test_cap(): assert fees.cap() == 25\n`;
  const project = committed(
    repository({
      "msdmd.json": '{ "undeclared": "none" }',
      "promise.sql": contracts("--", "promise"),
      "fees.py": "def cap(): return 25\n",
      "tests/test_fees.py": test,
    }),
  ).write({
    "fees.py": `${checks("#", { id: "check_shown", call: "self::cap.__doc__" })}def cap():\n    """\n    >>> cap()\n    99\n    """\n    return 99\n`,
    "tests/test_fees.py": test.replace("25", "99"),
  });
  t.same(findings(project.json(["gate", "--against", "main"], { env: NO_PLUG_INS })), [
    "APPROVE behaviour-changed check_cap",
  ]);
});
