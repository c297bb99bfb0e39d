// Times two commands in turn, so that a busy moment weighs on both.
import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { delimiter, dirname, join } from "node:path";
import { fileURLToPath } from "node:url";
import { scratch } from "./scratch.js";

export interface Contender {
  command: string[];
  cwd: string;
  env?: NodeJS.ProcessEnv;
  /** Untimed, before each round. */
  before?: () => void;
  /** A command that did not do the work must not look fast. */
  prints: RegExp;
}

export interface Sample {
  seconds: number;
  cpuSeconds: number;
  /** The peak of the largest process. */
  megabytes: number;
  /** The peak of all processes together. */
  totalMegabytes: number;
}

const STOPWATCH = fileURLToPath(new URL("stopwatch.py", import.meta.url));

/** The interpreter itself: a version manager's shim would add its own start-up to the peers. */
export const PYTHON = execFileSync("python3", ["-c", "import sys; print(sys.executable)"], {
  encoding: "utf8",
}).trim();

/** Extra certificates double `node -e 0`, and unwritten bytecode slows pytest: both would flatter msdmd. */
const UNFAIR = /^(?:NODE_EXTRA_CA_CERTS|NODE_OPTIONS|PYTHONDONTWRITEBYTECODE|GITHUB_ACTIONS|npm_.*)$/;

const ENVIRONMENT = {
  ...Object.fromEntries(Object.entries(process.env).filter(([name]) => !UNFAIR.test(name))),
  PATH: [dirname(PYTHON), process.env["PATH"]].join(delimiter),
  XDG_CACHE_HOME: join(scratch, "cache"),
};

export function compare(ours: Contender, peer: Contender, rounds: number): [Sample, Sample] {
  return inTurns([ours, peer], rounds) as [Sample, Sample];
}

/** Medians over the rounds. Where there are several, one more comes first to warm everyone's caches. */
export function inTurns(contenders: Contender[], rounds: number): Sample[] {
  const round = (): Sample[] => contenders.map(measure);
  if (rounds > 1) round();
  const all = Array.from({ length: rounds }, round);
  return contenders.map((_, at) => medianOf(all.map((samples) => samples[at]!)));
}

export function measure({ command, cwd, env, before, prints }: Contender): Sample {
  before?.();
  const log = join(scratch, "output");
  const options = { cwd, env: { ...ENVIRONMENT, ...env }, encoding: "utf8" } as const;
  const { status, ...sample } = JSON.parse(
    execFileSync(PYTHON, [STOPWATCH, log, ...command], options),
  ) as Sample & { status: number };
  const output = readFileSync(log, "utf8");
  if (status !== 0 || !prints.test(output))
    throw new Error(`${command.join(" ")} did not exit 0 and print ${prints}:\n${output.slice(-4000)}`);
  return sample;
}

function medianOf(samples: Sample[]): Sample {
  const median = (key: keyof Sample): number =>
    samples.map((sample) => sample[key]).sort((a, b) => a - b)[samples.length >> 1]!;
  return {
    seconds: median("seconds"),
    cpuSeconds: median("cpuSeconds"),
    megabytes: median("megabytes"),
    totalMegabytes: median("totalMegabytes"),
  };
}
