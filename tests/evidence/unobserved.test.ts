// Inputs that no check was seen to read, and those that lie outside the root or outside git.
import t from "tap";
import { committed, repository } from "../support/adoption.js";
import { GATED, pair, reseal, staleness, startGated, whileEdited } from "../support/evidence.js";
import { Project } from "../support/project.js";

const SPAWNS = 'require("node:child_process").execSync("true");';

t.test("a file counts once git tracks it, and an untracked one while it is there", async (t) => {
  const project = committed(repository(pair("a"))).write({ "early.db": "1" });
  project.msdmd(["run"]);
  t.strictSame(whileEdited(project, { "early.db": "2" }, staleness), { check_a: "early.db changed" });
  t.strictSame(whileEdited(project, { "early.db": null }, staleness), {}, "another checkout lacks it");
  t.strictSame(staleness(committed(project)), {}, "committing what was there changes nothing");
  t.strictSame(staleness(committed(project.write({ "late.db": "" }))), { check_a: "late.db was added" });
});

t.test("inputs.ignore excuses a file, unless it was seen to be read", async (t) => {
  const project = committed(
    repository({
      ...pair("a", 'fs.readFileSync("assets/read.txt");'),
      ...pair("b"),
      "assets/read.txt": "",
      "assets/logo.svg": "",
      "README.md": "",
      "msdmd.json": '{ "inputs": { "ignore": ["assets"] } }',
    }),
  );
  project.msdmd(["run"]);
  t.strictSame(whileEdited(project, { "assets/logo.svg": "2", "assets/read.txt": "2" }, staleness), {
    check_a: "assets/read.txt changed",
  });
  t.strictSame(
    Object.keys(whileEdited(project, { "README.md": "2" }, staleness)),
    ["check_a", "check_b"],
    "it replaces the default",
  );
});

t.test(
  "the baseline and the falsifiers count for no result, even of a check that starts a subprocess",
  async (t) => {
    const project = committed(repository({ ...pair("a"), ...pair("b", SPAWNS) }));
    project.msdmd(["run"]);
    const falsifier =
      "- why: it is two\n  edits:\n    - { file: src/a.js, find: value = 1, replace: value = 2 }\n";
    t.strictSame(
      staleness(committed(project.write({ "msdmd.baseline": "", "msdmd.falsifiers/a.yaml": falsifier }))),
      {},
    );
  },
);

t.test(
  "a sibling package counts where it was loaded, and the whole repository under a subprocess",
  async (t) => {
    const files = { ...pair("a", 'require("../../tax/index.js");'), ...pair("b"), ...pair("c", SPAWNS) };
    const outer = committed(
      repository({
        ...Object.fromEntries(Object.entries(files).map(([file, text]) => [`packages/cart/${file}`, text])),
        "packages/tax/package.json": "{}",
        "packages/tax/index.js": "",
        "packages/tax/rates.db": "",
        "packages/mail/index.js": "",
      }),
    );
    const staleIds = () =>
      outer
        .json(["status", "--root", "packages/cart"])
        .checks.flatMap(({ id, state }) => (state === "stale" ? id : []));
    outer.msdmd(["run", "--root", "packages/cart"]);
    t.strictSame(staleIds(), []);
    for (const file of ["index.js", "rates.db"])
      t.strictSame(
        whileEdited(outer, { [`packages/tax/${file}`]: "\n" }, staleIds),
        ["check_a", "check_c"],
        file,
      );
    t.strictSame(whileEdited(outer, { "packages/mail/index.js": "\n" }, staleIds), ["check_c"]);
  },
);

t.test("prose and the settings of CI count for nothing, and data counts wherever it lies", async (t) => {
  const inert = [
    "docs/guide.txt",
    "docs/_static/logo.svg",
    ".github/workflows/ci.yml",
    ".pre-commit-config.yaml",
  ];
  const files = Object.fromEntries(
    [...inert, "docs/sample.db", "native.md", "native.db"].map((file) => [file, "1"]),
  );
  const project = committed(
    repository({ ...pair("a", '["native.md", "native.db"];'), ...files, ".gitignore": "native.db" }),
  );
  project.msdmd(["run"]);
  t.strictSame(whileEdited(project, Object.fromEntries(inert.map((file) => [file, "2"])), staleness), {});
  for (const file of ["docs/sample.db", "native.md", "native.db"])
    t.strictSame(whileEdited(project, { [file]: "2" }, staleness), { check_a: `${file} changed` });
});

t.test("a golden file that a check wrote and read back counts", async (t) => {
  const project = committed(
    repository(
      pair(
        "a",
        'if (!fs.existsSync("golden.md")) fs.writeFileSync("golden.md", "1"); fs.readFileSync("golden.md");',
      ),
    ),
  );
  t.equal(project.msdmd(["run"]).status, 0);
  t.strictSame(whileEdited(project, { "golden.md": "2" }, staleness), { check_a: "golden.md changed" });
});

t.test("ignored output that is rebuilt after a check has read it voids the result", async (t) => {
  const project = committed(
    repository({
      ...pair("a", `${SPAWNS} require("../dist/built.js"); ${GATED}`),
      ".gitignore": "dist",
      "dist/built.js": "1",
    }),
  );
  const running = await startGated(project, ["run"]);
  project.write({ "dist/built.js": "2" });
  await running.release();
  t.strictSame(staleness(project), { check_a: "dist/built.js changed during the run" });
});

t.test(
  "another minor version of the runtime runs a check again, and status shows the one that was recorded",
  async (t) => {
    const project = new Project(pair("a"));
    const { receipt } = project.json(["run"]);
    reseal(project, receipt, ({ inputs, versions, results }) => {
      versions.node = "18.1.0";
      results[0].environment.runtime = "node 18.1";
      inputs.find((group) => "runtime:node" in group)["runtime:node"] = "18.1";
    });
    t.has(project.json(["status"]).checks[0], { state: "passed", last: { versions: { node: "18.1.0" } } });
    t.equal(project.json(["run", "--changed"]).results.length, 1);
  },
);
