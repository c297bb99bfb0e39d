// Usage: try-falsifiers.ts SECONDS [FLAGS FOR MUTATE…]
// Tries the falsifiers that the last commits can affect, and a rotating tenth of the rest, until the time is up.
import { execFileSync, spawnSync } from "node:child_process";
import { existsSync, readFileSync } from "node:fs";
import { parse } from "yaml";
import type { AuditReport } from "../src/index.js";
import { chooseContracts } from "./falsifiers/choice.js";

const COMMITS = 20;
/** Each start of `mutate` copies the project, and the clock is read only between starts. */
const CONTRACTS_AT_ONCE = 3;

const [seconds, ...flags] = process.argv.slice(2);
const output = (program: string, ...args: string[]): string =>
  execFileSync(program, args, { encoding: "utf8", maxBuffer: Infinity });

const audit = JSON.parse(output("node", "dist/cli.cjs", "audit", "--format", "json")) as AuditReport;
const { queue, affected } = chooseContracts(
  new Map(audit.contracts.map(({ id, file }) => [id, [file, ...checkFilesOf(id), ...falsifiedFilesOf(id)]])),
  output("git", "log", `-${COMMITS}`, "--name-only", "--format=").split("\n"),
  Number(output("git", "rev-list", "--count", "HEAD")),
);

const tried: string[] = [];
let longestMs = 0;
// The first group is tried however late it is, so that this step always shows something.
do {
  const group = queue.splice(0, CONTRACTS_AT_ONCE);
  const startedAt = performance.now();
  const args = ["dist/cli.cjs", "mutate", "--quick", ...flags, ...group];
  if (spawnSync("node", args, { stdio: "inherit" }).status !== 0) process.exitCode = 1;
  longestMs = Math.max(longestMs, performance.now() - startedAt);
  tried.push(...group);
} while (queue.length > 0 && performance.now() + longestMs < Number(seconds) * 1000);

const triedAffected = tried.filter((id) => affected.includes(id)).length;
console.log(`
Tried the falsifiers of ${tried.length} of ${audit.contracts.length} contracts: ${triedAffected} of the ${affected.length} that the last ${COMMITS} commits can affect, and ${tried.length - triedAffected} by rotation.
${audit.contracts.length - tried.length} are left to .ci/release, ${queue.length} of them for lack of time.`);

function checkFilesOf(id: string): string[] {
  return audit.checks
    .filter(({ fields }) => fields["proves"]?.split(/[\s,]+/).includes(id))
    .map(({ file }) => file);
}

/** The contract's file of falsifiers, and the files that they edit. */
function falsifiedFilesOf(id: string): string[] {
  const file = `msdmd.falsifiers/${id}.yaml`;
  if (!existsSync(file)) throw new Error(`${id} has no falsifier: record one with \`msdmd falsify ${id}\``);
  const falsifiers = parse(readFileSync(file, "utf8")) as { edits: { file: string }[] }[];
  return [file, ...falsifiers.flatMap(({ edits }) => edits.map((edit) => edit.file))];
}
