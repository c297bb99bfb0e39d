// Usage: try-falsifiers.ts SECONDS [FLAGS FOR MUTATE…]
// Tries the falsifiers that the last commits can affect, and a rotating tenth of the rest, until the time is up.
import { execFileSync, spawnSync } from "node:child_process";
import { existsSync, readFileSync } from "node:fs";
import { parse } from "yaml";
import type { AuditReport } from "../src/index.js";
import type { MutationReport } from "../src/mutation/report.js";
import { chooseContracts } from "./falsifiers/choice.js";

const COMMITS = 20;
/** Each start of `mutate` copies the project, and an interruption loses what is under way. */
const CONTRACTS_AT_ONCE = 2;
/** This step gets so long however late it starts, so that it has something to show. */
const LEAST_SECONDS = 60;

const [seconds, ...flags] = process.argv.slice(2);
const output = (program: string, ...args: string[]): string =>
  execFileSync(program, args, { encoding: "utf8", maxBuffer: Infinity });

const audit = JSON.parse(output("node", "dist/cli.cjs", "audit", "--format", "json")) as AuditReport;
const { queue, affected } = chooseContracts(
  new Map(audit.contracts.map(({ id, file }) => [id, [file, ...checkFilesOf(id), ...falsifiedFilesOf(id)]])),
  output("git", "log", `-${COMMITS}`, "--name-only", "--format=").split("\n"),
  Number(output("git", "rev-list", "--count", "HEAD")),
);

const endMs = Math.max(Number(seconds), LEAST_SECONDS) * 1000;
const tried: string[] = [];
for (let at = 0; at < queue.length && performance.now() < endMs; at += CONTRACTS_AT_ONCE) {
  for (const verdict of verdictsOf(queue.slice(at, at + CONTRACTS_AT_ONCE))) {
    console.log(verdict.verified ? `verified  ${verdict.id}` : verdict);
    if (!verdict.verified) process.exitCode = 1;
    tried.push(verdict.id);
  }
}

const triedAffected = tried.filter((id) => affected.includes(id)).length;
console.log(`
Tried the falsifiers of ${tried.length} of ${audit.contracts.length} contracts: ${triedAffected} of the ${affected.length} that the last ${COMMITS} commits can affect, and ${tried.length - triedAffected} by rotation.
${audit.contracts.length - tried.length} are left to .ci/release, ${queue.length - tried.length} of them for lack of time.`);

/** When the time is up, `mutate` is interrupted as by Ctrl-C, and reports the contracts that it finished. */
function verdictsOf(ids: string[]): MutationReport["contracts"] {
  const args = ["dist/cli.cjs", "mutate", "--quick", "--format", "json", ...flags, ...ids];
  const { stdout, status, error } = spawnSync("node", args, {
    encoding: "utf8",
    stdio: ["ignore", "pipe", "inherit"],
    timeout: Math.max(Math.ceil(endMs - performance.now()), 1),
    killSignal: "SIGINT",
  });
  if (status !== 0 && (error as NodeJS.ErrnoException | undefined)?.code !== "ETIMEDOUT")
    process.exitCode = 1;
  return stdout ? (JSON.parse(stdout) as MutationReport).contracts : [];
}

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
