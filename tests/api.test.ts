import { spawnSync } from "node:child_process";
import { join } from "node:path";
import t from "tap";
import { CHECKOUT, Project, userEnvironment } from "./support/project.js";

const PROGRAM = `
import * as msdmd from "msdmd";
import { audit, parse, run, type AuditReport, type RunEvent, type RunReport } from "msdmd";

const entries: Record<string, string>[] = parse("# === OWNERS ===\\n# id: a\\n#   Team: b\\n# === END OWNERS ===", "OWNERS");
const audited: AuditReport = await audit();
const events: RunEvent["type"][] = [];
const ran: RunReport = await run({ select: ["check_oversized_coupon"], onEvent: ({ type }) => events.push(type) });
const refusal = await audit({ root: "absent" }).catch((error: Error) => error.name);
// @ts-expect-error
const wrong = () => run({ isolation: "none" });
const outcomes = ran.results.map(({ outcome }) => outcome);
console.log(JSON.stringify({ names: Object.keys(msdmd), entries, closed: audited.closed, events, outcomes, refusal }));
`;

t.test("the package exports parse, audit and run, with their types", async (t) => {
  const project = Project.copyOf("examples/shop")
    .install("msdmd", "@types/node")
    .write({ "program.ts": PROGRAM });
  const node = (...args: string[]) =>
    spawnSync(process.execPath, args, { cwd: project.root, env: userEnvironment(), encoding: "utf8" });
  const tsc = join(CHECKOUT, "node_modules/typescript/lib/tsc.js");
  const compiled = node(
    tsc,
    "program.ts",
    "--strict",
    "--module",
    "nodenext",
    "--types",
    "node",
    "--ignoreConfig",
  );
  t.strictSame([compiled.status, compiled.stdout], [0, ""]);
  t.strictSame(JSON.parse(node("program.js").stdout), {
    names: ["audit", "parse", "run"],
    entries: [{ id: "a", team: "b" }],
    closed: true,
    events: ["planned", "started", "finished"],
    outcomes: ["PASS"],
    refusal: "UsageError",
  });
});
