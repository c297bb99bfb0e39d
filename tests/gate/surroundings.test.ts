// What `audit --against` makes of the repository around a project: its jobs, its packages and how it was cloned.
import t from "tap";
import { CLOSED, committed, named, opened, repository } from "../support/adoption.js";
import { contracts } from "../support/blocks.js";
import { Project } from "../support/project.js";
import { edited, without } from "./shop.js";

const WORKFLOW = ".github/workflows/ci.yml";
const FILES = {
  ...CLOSED,
  [WORKFLOW]: `on: pull_request
jobs:
  lint:
    steps: [{ run: make lint }]
  build:
    steps: [{ run: npm ci }]
  promises:
    needs: build
    steps: [{ run: npm run guard }]
`,
  "package.json": JSON.stringify({
    scripts: { guard: "msdmd gate --against main" },
    devDependencies: { msdmd: "1.0.0", other: "2.0.0" },
  }),
  "yarn.lock": "msdmd@1.0.0:\n  integrity aaa\n\nother@2.0.0:\n  integrity bbb\n",
  "ci/nightly.sh": "#!/bin/sh\nset -e\nnpx msdmd mutate\n",
};

t.test("a change to what runs msdmd is listed, and one beside it is not", async (t) => {
  const project = committed(repository(FILES));
  const listedAfter = async (change: () => unknown) => {
    project.write(FILES);
    change();
    return named((await opened(project).audit({ against: "HEAD" })).against!.listed);
  };
  const edits: [string, string, string, string?][] = [
    [WORKFLOW, "needs: build", "needs: build\n    continue-on-error: true", "job-changed"],
    [WORKFLOW, "on: pull_request", "on: workflow_dispatch", "job-changed"],
    [WORKFLOW, "  build:\n", "  build:\n    if: false\n", "job-changed"],
    [WORKFLOW, "make lint }]", "make style }] # faster"],
    ["ci/nightly.sh", "set -e", "exit 0", "job-changed"],
    ["package.json", "against main", "against HEAD", "installation-changed"],
    ["package.json", '"1.0.0"', '"file:tools/stub"', "installation-changed"],
    ["package.json", '"2.0.0"', '"3.0.0"'],
    ["yarn.lock", "aaa", "ccc", "installation-changed"],
    ["yarn.lock", "bbb", "ccc"],
  ];
  for (const [file, find, replace, kind] of edits)
    t.same(
      await listedAfter(() => edited(project, [file, find, replace])),
      kind ? [`${kind} ${file}`] : [],
      replace,
    );
  t.same(await listedAfter(() => without(project, WORKFLOW)), [`job-changed ${WORKFLOW}`]);
  t.same(await listedAfter(() => project.write({ ".npmrc": "registry=http://localhost:1" })), [
    "installation-changed .npmrc",
  ]);
});

t.test(
  "a shallow clone is compared only where it holds the commit at which the histories parted",
  async (t) => {
    const project = committed(repository(CLOSED));
    project.git("branch", "behind");
    committed(project.write({ "later.py": contracts("#", "later") }));
    for (const args of [["-b", "ahead"], ["behind"]]) {
      project.git("checkout", "--quiet", ...args);
      committed(project.write({ "notes.txt": args.join() }));
    }
    const clone = new Project();
    clone.git("clone", "--quiet", "--depth=1", "--no-single-branch", `file://${project.root}`, ".");
    await t.rejects(
      opened(clone).audit({ against: "origin/main" }),
      /left origin\/main is missing; this clone is shallow/,
    );
    clone.git("checkout", "--quiet", "ahead");
    t.same((await opened(clone).audit({ against: "origin/main" })).violations, []);
  },
);

t.test("what a sparse checkout leaves out is not taken for deleted", async (t) => {
  const baseline = { "msdmd.baseline": "unproven-contract stock\n" };
  const project = committed(
    repository({ ...CLOSED, "depot/stock.py": contracts("#", "stock"), ...baseline }),
  );
  project.git("sparse-checkout", "set", "src", "tests");
  await t.rejects(opened(project).audit({ against: "HEAD" }), /sparse, and lacks depot\/stock.py/);
  t.same((await opened(project).audit({ against: "HEAD", staged: true })).violations, []);
  t.match(project.msdmd(["baseline"]), { status: 2, stderr: /sparse/ });
  t.equal(project.git("status", "--porcelain"), "");
});

t.test("a project cannot leave its promises behind by moving", async (t) => {
  const project = committed(repository({ "old/msdmd.json": "{}", "old/a.py": contracts("#", "promise") }));
  without(project, "old/msdmd.json", "old/a.py").write({ "new/msdmd.json": "{}" });
  t.same(named(project.json(["audit", "--root", "new", "--against", "HEAD"]).violations), [
    "project-moved old/msdmd.json",
  ]);
});
