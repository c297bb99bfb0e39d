// pretense beside fc.commands: bugs found, known minima reached, and steps per second.
import { cpus } from "node:os";
import { inspect, parseArgs } from "node:util";
import { BUDGET, fastCheck, knownMinima, pretense, type Call, type Engine } from "./engines.js";
import type { Specimen } from "./specimen.js";
import { HELD_OUT, TUNING } from "./systems.js";

interface Score {
  found: number;
  shortest: number;
  minimal: number;
}

interface Row {
  name: string;
  ours: Score;
  theirs: Score;
  /** Steps per second of CPU time. */
  speeds: [ours: number, theirs: number];
}

const SEEDS = 50;
const RIVALS = [25, 50, 100, 200].map((length) => fastCheck(length));
const [SPEED_ROUNDS, SPEED_STEPS] = [3, 150_000];

const { values: flags, positionals: only } = parseArgs({
  options: { "first-seed": { type: "string", default: "1" }, misses: { type: "boolean" } },
  allowPositionals: true,
});

console.log(`${SEEDS} seeds, ${BUDGET} steps each; Node ${process.version}, ${cpus()[0]?.model}`);
console.log("Each cell is pretense / fc.commands.\n");
console.log(
  "| System | Found | Fewest steps | Known minimum | Thousand steps per second | Ratio |\n|---|---|---|---|---|---|",
);
const tuning = await measureAll(TUNING);
const heldOut = await measureAll(HELD_OUT);
const all = total("**All**", [...tuning, ...heldOut]);
const judged = total("**Held out**", heldOut);
for (const row of heldOut.length > 0 ? [judged, all] : [all]) print(row);

const goals = {
  "found on at least as many seeds": all.ours.found >= all.theirs.found,
  "known minimum on 95% of finds": all.ours.minimal >= 0.95 * all.ours.found,
  "known minimum on 95% of finds, held out": judged.ours.minimal >= 0.95 * judged.ours.found,
  // fc.commands stands in for the walk of version 0.1.0, which has about the same speed.
  "0.7 times the steps per second": all.speeds[0] >= 0.7 * all.speeds[1],
};
console.log("");
for (const [goal, met] of Object.entries(goals)) console.log(`${met ? "met   " : "MISSED"}  ${goal}`);
process.exitCode = Object.values(goals).every(Boolean) ? 0 : 1;

async function measureAll(specimens: Specimen[]): Promise<Row[]> {
  const rows: Row[] = [];
  for (const specimen of specimens.filter(({ name }) => only.length === 0 || only.includes(name))) {
    const minima = await knownMinima(specimen);
    const rivals: Score[] = [];
    for (const rival of RIVALS) rivals.push(await score(rival, specimen, minima));
    // fast-check gets whichever length suits this system best, judged after the fact.
    const theirs = rivals.sort((a, b) => b.found - a.found || b.minimal - a.minimal)[0]!;
    const ours = await score(pretense, specimen, minima);
    rows.push({ name: specimen.name, ours, theirs, speeds: await speedsOf(specimen) });
    print(rows.at(-1)!);
  }
  return rows;
}

async function score(engine: Engine, specimen: Specimen, minima: Call[][]): Promise<Score> {
  const result = { found: 0, shortest: 0, minimal: 0 };
  for (let offset = 0; offset < SEEDS; offset++) {
    const seed = Number(flags["first-seed"]) + offset;
    const calls = await engine.hunt(specimen, seed);
    if (!calls) continue;
    const known = minima.find((minimum) => minimum.at(-1)!.operation === calls.at(-1)!.operation);
    const excess =
      known && (calls.length - known.length || sizeOf(calls.map(argsOf)) - sizeOf(known.map(argsOf)));
    if (excess === undefined || excess < 0)
      throw new Error(`${specimen.name} has a minimum that is not listed: ${shown(calls)}`);
    result.found++;
    if (calls.length === known!.length) result.shortest++;
    if (excess === 0) result.minimal++;
    else if (flags.misses && engine === pretense)
      console.error(`${specimen.name}, seed ${seed}: ${shown(calls)}`);
  }
  return result;
}

/** The engines take turns, and each is credited with its best round; fast-check with its best length too. */
async function speedsOf(specimen: Specimen): Promise<Row["speeds"]> {
  const best: Row["speeds"] = [0, 0];
  for (let round = 0; round < SPEED_ROUNDS; round++) {
    for (const engine of [pretense, ...RIVALS.slice(1, 3)]) {
      const start = process.cpuUsage();
      const steps = await engine.exercise(specimen, round, SPEED_STEPS);
      const { user, system } = process.cpuUsage(start);
      const side = engine === pretense ? 0 : 1;
      best[side] = Math.max(best[side], steps / ((user + system) / 1e6));
    }
  }
  return best;
}

function argsOf({ args }: Call): unknown {
  return args;
}

/** Numbers count by magnitude, strings and arrays by length. */
function sizeOf(value: unknown): number {
  if (typeof value === "number") return Math.abs(value);
  if (typeof value === "string") return value.length;
  if (typeof value !== "object" || value === null) return 0;
  return Object.values(value).reduce(
    (sum: number, part) => sum + sizeOf(part),
    Array.isArray(value) ? value.length : 0,
  );
}

/** Speeds add up as the time that the same number of steps takes on each system. */
function total(name: string, rows: Row[]): Row {
  const sum = (of: (row: Row) => number): number => rows.reduce((soFar, row) => soFar + of(row), 0);
  const scores = (side: "ours" | "theirs"): Score => ({
    found: sum((row) => row[side].found),
    shortest: sum((row) => row[side].shortest),
    minimal: sum((row) => row[side].minimal),
  });
  const speed = (side: 0 | 1): number => rows.length / sum(({ speeds }) => 1 / speeds[side]);
  return { name, ours: scores("ours"), theirs: scores("theirs"), speeds: [speed(0), speed(1)] };
}

function print({ name, ours, theirs, speeds }: Row): void {
  const shares = (key: keyof Score): string =>
    [ours, theirs]
      .map((side) => (side.found === 0 ? "-" : `${Math.floor((100 * side[key]) / side.found)}%`))
      .join(" / ");
  const cells = [name, `${ours.found} / ${theirs.found}`, shares("shortest"), shares("minimal")];
  cells.push(speeds.map((speed) => Math.round(speed / 1000)).join(" / "), (speeds[0] / speeds[1]).toFixed(1));
  console.log(`| ${cells.join(" | ")} |`);
}

function shown(calls: Call[]): string {
  const one = (value: unknown): string => inspect(value, { breakLength: Infinity });
  return calls.map(({ operation, args }) => `${operation}(${args.map(one).join(", ")})`).join(" ");
}
