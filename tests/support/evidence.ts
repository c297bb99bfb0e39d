// Small projects whose checks can be made to fail without an edit, and views of their status.
import { createHash } from "node:crypto";
import { cpSync, existsSync, readdirSync, readFileSync, rmSync } from "node:fs";
import { checks, contracts } from "./blocks.js";
import { Project } from "./project.js";

type Entry = Record<string, string>;

/** Contract NAME in src/NAME.js, and check_NAME, which runs `body` and fails when $FAIL names it. */
export function pair(name: string, body = "", contract: Entry = {}, check: Entry = {}) {
  return {
    [`src/${name}.js`]: `${contracts("//", { id: name, ...contract })}exports.value = 1;\n`,
    [`tests/${name}.test.js`]: `${checks("//", { id: `check_${name}`, proves: name, timeout: 100, ...check })}
const assert = require("node:assert");
const fs = require("node:fs");
async function check_${name}() {
  assert.equal(require("../src/${name}.js").value, 1);
  ${body}
  assert.ok(!(process.env.FAIL ?? "").split(",").includes("${name}"), "told to fail");
}
`,
  };
}

export const pairs = (...names: string[]) =>
  new Project(Object.assign({}, ...names.map((name) => pair(name))));

export const failing = (names: string) => ({ env: { FAIL: names } });

const byId = (entries: Entry[], field: string) =>
  Object.fromEntries(entries.map((each) => [each.id, each[field]]));

export const states = (project: Project) => byId(project.json(["status"]).checks, "state");

export const rungs = (project: Project) => byId(project.json(["status"]).contracts, "rung");

/** Why each stale check is stale. */
export function staleness(project: Project): Entry {
  const stale = project.json(["status"]).checks.filter(({ state }) => state === "stale");
  return Object.fromEntries(stale.map(({ id, last }) => [id, last.stale]));
}

/** Looks at the project with these files written, or removed for null, and then puts them back. */
export function whileEdited<Seen>(
  project: Project,
  edits: Record<string, string | null>,
  look: (project: Project) => Seen,
) {
  const apply = (files: typeof edits) => {
    for (const [file, text] of Object.entries(files)) {
      if (text === null) rmSync(project.path(file));
      else project.write({ [file]: text });
    }
  };
  const textOf = (file: string) =>
    existsSync(project.path(file)) ? readFileSync(project.path(file), "utf8") : null;
  const originals = Object.fromEntries(Object.keys(edits).map((file) => [file, textOf(file)]));
  apply(edits);
  const seen = look(project);
  apply(originals);
  return seen;
}

export const receiptFile = (id: string) => `.msdmd/receipts/${id}.json`;

export const receiptOf = (project: Project, id: string) =>
  JSON.parse(readFileSync(project.path(receiptFile(id)), "utf8"));

/** Edits a receipt and gives it the checksum that its schema describes. */
export function reseal(
  project: Project,
  id: string,
  edit: (receipt: ReturnType<typeof receiptOf>) => unknown,
) {
  const { checksum: _, ...body } = receiptOf(project, id);
  edit(body);
  const checksum = `sha256:${createHash("sha256").update(JSON.stringify(body)).digest("hex")}`;
  project.write({ [receiptFile(id)]: JSON.stringify({ ...body, checksum }) });
}

export const storedFiles = (project: Project) => readdirSync(project.path(".msdmd/receipts")).sort();

export function copyReceipts(from: Project, to: Project, folder = "") {
  cpSync(from.path(".msdmd/receipts"), to.path(`.msdmd/receipts/${folder}`), { recursive: true });
}

/** The environment of a machine whose clock is wrong by this many days. */
export function clockOffBy(days: number) {
  const script = `{const R=Date,now=()=>R.now()+${days}*864e5;globalThis.Date=class extends R{constructor(...a){super(...(a.length?a:[now()]))}static now(){return now()}}}`;
  return { NODE_OPTIONS: `--require=${new Project({ "clock.cjs": script }).path("clock.cjs")}` };
}

export async function untilExists(path: string) {
  while (!existsSync(path)) await new Promise((resolve) => setTimeout(resolve, 20));
}

/** A check body that says it has started, and waits for leave to go on. Both files are in $GATE. */
export const GATED = `if (process.env.GATE) {
    fs.writeFileSync(process.env.GATE + "/started", "");
    while (!fs.existsSync(process.env.GATE + "/go")) await new Promise((resolve) => setTimeout(resolve, 20));
  }`;

/** Starts a command, and resolves once a GATED check is waiting. */
export async function startGated(project: Project, args: string[], env = {}) {
  const gate = new Project();
  const { child, finished } = project.start([...args, "--format", "json"], {
    env: { GATE: gate.root, ...env },
  });
  await untilExists(gate.path("started"));
  const report = finished.then(({ stdout, status }) => ({ ...JSON.parse(stdout || "{}"), status }));
  return { child, report, release: () => (gate.write({ go: "" }), report) };
}

/** A run's exit code, and why its result is void. */
export function verdict(project: Project, args: string[] = [], env = {}) {
  const { status, stdout } = project.msdmd(["run", "--format", "json", ...args], { env });
  return [status, ...JSON.parse(stdout).notes.map((note: string) => note.replace(/^void .*?, since /, ""))];
}

/** check_a loads dist/rates.js, which is OUTPUT. */
export const BUILT = {
  ...pair("a", 'assert.equal(require("../dist/rates.js").rate, 7);'),
  ".gitignore": "dist",
  "package.json": "{}",
  "src/rates.ts": "export const rate = 7;\n",
};
export const OUTPUT = { "dist/rates.js": "exports.rate = 7;\n" };

/** The environment of a JavaScript check, as reports name it. */
export const HERE = `node ${/\d+\.\d+/.exec(process.version)![0]}, ${process.platform}`;
