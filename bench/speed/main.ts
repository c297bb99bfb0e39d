// npm run bench -- [ROW…] [--ucns CLONE [--without TEST_FILE]…] [--rounds N]
// Prints each comparison as a row of a Markdown table. KEEP=1 keeps the generated projects, for profiling.
import { availableParallelism, cpus } from "node:os";
import { parseArgs } from "node:util";
import { compare, type Sample } from "./measure.js";
import { SYNTHETIC_ROWS } from "./synthetic-rows.js";
import { ucnsRows } from "./ucns-rows.js";

const { values, positionals } = parseArgs({
  allowPositionals: true,
  options: {
    ucns: { type: "string" },
    without: { type: "string", multiple: true },
    rounds: { type: "string" },
  },
});
const rows = [...SYNTHETIC_ROWS, ...(values.ucns ? await ucnsRows(values.ucns, values.without ?? []) : [])];
const names = rows.map(({ name }) => name);
const unknown = positionals.find((name) => !names.includes(name));
if (unknown)
  throw new Error(`no row is named ${unknown}; the rows are ${names.join(", ")}, and more with --ucns`);

console.log(`Node ${process.versions.node}, ${availableParallelism()} × ${cpus()[0]?.model}\n`);
console.log("| Work | Peer | msdmd | Peer's | Ratio |\n| --- | --- | --- | --- | --- |");
for (const row of rows.filter(({ name }) => positionals.length === 0 || positionals.includes(name))) {
  const [ours, peer] = compare(...row.prepare(), Number(values.rounds ?? row.rounds));
  const ratio = ours.seconds / peer.seconds;
  console.log(`| ${[row.work, row.peer, shown(ours), shown(peer), `${ratio.toFixed(2)}×`].join(" | ")} |`);
}
if (!values.ucns) console.log("\nThe ucns rows need a clone: --ucns PATH");

function shown({ seconds, megabytes }: Sample): string {
  const time = seconds < 1 ? `${Math.round(seconds * 1000)} ms` : `${seconds.toPrecision(3)} s`;
  return `${time}, ${Math.round(megabytes)} MB`;
}
