import t from "tap";
import { CLOSED, named, pythonTests } from "../support/adoption.js";
import { contracts } from "../support/blocks.js";
import { Project } from "../support/project.js";
import { ENCODED, LOADABLE } from "../support/saved.js";

const FILES = {
  ...CLOSED,
  "généré/a.py": contracts("#", "excluded"),
  "cœur/a.py": contracts("#", "also_excluded"),
  "tests/test_é œ.py": pythonTests("test_old"),
  "tests/test_ü.py": pythonTests("test_old"),
};
const CONFIG = `{\n  "exclude": [\n    "généré",\n    "cœur"\n  ]\n}\n`;
const BASELINE = `undeclared-check "tests/test_é œ.py" test_old\nundeclared-check tests/test_ü.py test_old  # “hérité”\n`;

t.test("msdmd.json and the baseline mean the same however they are saved", async (t) => {
  const forms = {
    ...LOADABLE,
    ...ENCODED,
    decomposed: (text: string) => text.normalize("NFD"),
    tabs: (text: string) => text.replaceAll("  ", "\t"),
  };
  const project = new Project(FILES);
  for (const [name, save] of Object.entries(forms)) {
    const { status, gaps } = project
      .write({ "msdmd.json": save(CONFIG), "msdmd.baseline": save(BASELINE) })
      .json(["audit"]);
    t.strictSame(
      [status, named(gaps)],
      [0, ["undeclared-check test_old", "undeclared-check test_old"]],
      name,
    );
  }
});

t.test("a msdmd.json that cannot be read stops the audit, with the line and the cause", async (t) => {
  const project = new Project(FILES);
  for (const [text, message] of [
    ["\n", /json is empty/],
    [`// ours\n${CONFIG}`, /json:1 is not JSON: it has a comment/],
    [CONFIG.replace('"cœur"', "“cœur”"), /json:4 is not JSON: it has single or curly/],
    [CONFIG.replace('"cœur"', "'cœur'"), /json:4 is not JSON: it has single or curly/],
    [CONFIG.replace("  ]", "\u00A0 ]"), /json:5 is not JSON: it has a no-break space/],
    [CONFIG.replace('"exclude"', "exclude"), /json:2 is not JSON: it has "exclude: \["/],
    [CONFIG.replace("{\n", "{\n<<<<<<< HEAD\n"), /json:2 is not JSON: it has merge-conflict markers/],
    [CONFIG.replace("]", "],"), /json:5 is not JSON: it has a trailing comma/],
    [CONFIG.replace('"cœur"', '"cœur",'), /json:4 is not JSON: it has a trailing comma/],
    [CONFIG.replace("exclude", "Exclude"), /unknown key "Exclude"; did you mean "exclude"/],
    ['{\n"timeout": 5,\n"timeout": 6}', /json:3 gives "timeout" twice/],
    ['{ "timeout": "5" }', /timeout must be number/],
    ["{\0\0\0}\0\0\0", /json is binary, or in an encoding/],
  ] as const) {
    t.match(project.write({ "msdmd.json": text }).msdmd(["audit"]), {
      status: 2,
      stdout: /^$/,
      stderr: message,
    });
  }
});

t.test("a folder in msdmd.json is found as people type it", async (t) => {
  const folders = {
    "app/(shop)": "app/(shop)",
    "pages/[id]/": "pages/[id]",
    "lib\\core": "lib/core",
    " padded ": "padded",
    "c++ (old)": "c++ (old)",
  };
  const project = new Project({
    "msdmd.json": JSON.stringify({ include: Object.keys(folders) }),
    "other/a.py": contracts("#", "other"),
  });
  Object.values(folders).forEach((folder, at) =>
    project.write({ [`${folder}/a.py`]: contracts("#", `p${at}`) }),
  );
  t.strictSame(
    project
      .json(["audit"])
      .contracts.map(({ id }) => id)
      .sort(),
    ["p0", "p1", "p2", "p3", "p4"],
  );
});
