// The comparisons on generated projects.
import { appendFileSync, readdirSync, symlinkSync } from "node:fs";
import { availableParallelism } from "node:os";
import { join } from "node:path";
import { type Language, projectOf } from "./generate.js";
import { type Contender, measure, PYTHON } from "./measure.js";
import { auditOf, CHECKOUT, msdmd, NO_CACHE, type Row } from "./row.js";
import { git, repositoryOf } from "./scratch.js";

const FIRST_TEST = "tests/area0/module0.test.ts";
const ALL_PASS = /^200 passed, 0 failed/m;

let large: string | undefined;

export const SYNTHETIC_ROWS: Row[] = [
  {
    name: "staged",
    work: "`audit --staged`, 200 TypeScript files, one test file changed",
    peer: "`node -e 0`",
    rounds: 15,
    prepare() {
      const root = repositoryOf(
        "staged",
        projectOf({ languages: ["typescript"], modules: 100, contracts: 3 }),
      );
      const before = (): void => {
        editTest(root);
        git(root, "add", FIRST_TEST);
      };
      return [
        { ...auditOf(root, 300, "--staged"), before },
        { command: [process.execPath, "-e", "0"], cwd: root, prints: /^$/ },
      ];
    },
  },
  {
    name: "scale",
    work: "`audit`, 10,000 mixed files and 5,000 contracts, no cache",
    peer: "the same at 1,000 files",
    rounds: 5,
    prepare: () => [uncached((large ??= mixed(5000)), 5000), uncached(mixed(500), 500)],
  },
  {
    name: "cached",
    work: "the same, one file changed",
    peer: "its own uncached time",
    rounds: 5,
    prepare() {
      const root = (large ??= mixed(5000));
      return [{ ...auditOf(root, 5000), before: () => editTest(root) }, uncached(root, 5000)];
    },
  },
  {
    name: "python",
    work: "`run`, 200 small Python checks in 20 files",
    peer: "`pytest`",
    rounds: 5,
    prepare() {
      const root = smallChecks("python");
      return [msdmd(root, ["run"], ALL_PASS), pytest(root)];
    },
  },
  typescriptRow("check"),
  typescriptRow("file"),
  {
    name: "changed",
    work: "`run --changed`, nothing changed, 200 checks",
    peer: "`audit`",
    rounds: 15,
    prepare() {
      const root = smallChecks("typescript", "python");
      measure(msdmd(root, ["run"], ALL_PASS));
      return [msdmd(root, ["run", "--changed"], /^0 passed, 0 failed/m), auditOf(root, 200)];
    },
  },
];

function typescriptRow(isolation: string): Row {
  return {
    name: `typescript-${isolation}`,
    work: `\`run --isolation ${isolation}\`, 200 small TypeScript checks in 20 files`,
    peer: "`node --test` with tsx",
    rounds: 3,
    prepare() {
      const root = smallChecks("typescript");
      symlinkSync(join(CHECKOUT, "node_modules"), join(root, "node_modules"));
      const files = readdirSync(join(root, "tests/area0")).map((name) => `tests/area0/${name}`);
      const flags = [
        "--import",
        "tsx",
        "--test",
        "--test-reporter=tap",
        `--test-concurrency=${availableParallelism()}`,
      ];
      return [
        msdmd(root, ["run", "--isolation", isolation], ALL_PASS),
        { command: [process.execPath, ...flags, ...files], cwd: root, prints: /^# pass 200$/m },
      ];
    },
  };
}

function pytest(root: string): Contender {
  return { command: [PYTHON, "-m", "pytest", "-q"], cwd: root, prints: /^200 passed/m };
}

function mixed(modules: number): string {
  return repositoryOf("mixed", projectOf({ languages: ["typescript", "python"], modules, contracts: 1 }));
}

function smallChecks(...languages: Language[]): string {
  return repositoryOf(languages.join("-"), projectOf({ languages, modules: 20, contracts: 10 }));
}

function uncached(root: string, contracts: number): Contender {
  return { ...auditOf(root, contracts), env: NO_CACHE };
}

function editTest(root: string): void {
  appendFileSync(join(root, FIRST_TEST), "// edited\n");
}
