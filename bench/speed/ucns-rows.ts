// The comparisons on a clone of The-Interdependency/ucns, with that project's own tools as peers.
import { writeFileSync } from "node:fs";
import { join, resolve } from "node:path";
import type { AuditReport } from "../../src/index.js";
import { type Contender, PYTHON } from "./measure.js";
import { auditOf, CHECKOUT, msdmd, NO_CACHE, type Row } from "./row.js";
import { git, scratch } from "./scratch.js";

const COMMIT = "1975fe7";
const CONFIG = {
  capabilities: {
    "system-libmpfr": {
      command: ["python3", "-c", "import ctypes.util as u; assert u.find_library('mpfr')"],
    },
  },
};
/** Its timeouts were set on a faster machine, and with warm in-process caches. */
const TIMEOUT_SCALE = "20";

/** `without` names test files to leave out of the runs, on both sides. */
export async function ucnsRows(clone: string, without: string[]): Promise<Row[]> {
  const root = join(scratch, "ucns");
  git(scratch, "clone", resolve(clone), root);
  git(root, "checkout", COMMIT);
  writeFileSync(join(root, "msdmd.json"), JSON.stringify(CONFIG));
  const { audit } = (await import(`${CHECKOUT}dist/index.js`)) as {
    audit(options: object): Promise<AuditReport>;
  };
  const checks = (await audit({ root })).checks.filter(({ file }) => !without.includes(file));
  const files = [...new Set(checks.map(({ file }) => file))];

  const python = (args: string[], prints: RegExp): Contender => ({
    command: [PYTHON, ...args],
    cwd: root,
    env: { PYTHONPATH: "src" },
    prints,
  });
  const run = (isolation: string): Contender =>
    msdmd(
      root,
      ["run", "--isolation", isolation, "--timeout-scale", TIMEOUT_SCALE, ...checks.map(({ id }) => id)],
      new RegExp(`^${checks.length} passed, 0 failed`, "m"),
    );
  return [
    {
      name: "ucns-audit",
      work: "`audit` of ucns, no cache",
      peer: "its `verify_skill_lib_contracts.py`",
      rounds: 15,
      prepare: () => [
        { ...auditOf(root, 135), env: NO_CACHE },
        python(["tools/verify_skill_lib_contracts.py"], /graph: closed/),
      ],
    },
    {
      name: "ucns-file",
      work: `\`run --isolation file\`, ${checks.length} checks of ucns`,
      peer: "`pytest`",
      rounds: 1,
      prepare: () => [run("file"), python(["-m", "pytest", ...files], /\[100%]/)],
    },
    {
      name: "ucns-check",
      work: `\`run\`, ${checks.length} checks of ucns, each isolated`,
      peer: "its `run_skill_lib_boundaries.py`",
      rounds: 1,
      prepare: () => [
        run("check"),
        python(
          ["tools/run_skill_lib_boundaries.py", ...checks.map(({ id }) => `--check=${id}`)],
          /"status": "passed"/,
        ),
      ],
    },
  ];
}
