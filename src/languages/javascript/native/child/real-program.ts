// What the stand-ins for bun and deno share: starting the real program, and reading its arguments.
import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync, readFileSync } from "node:fs";
import { constants } from "node:os";
import { delimiter } from "node:path";
import { newRunnerId, Ride } from "../../../../child/javascript/ride.js";

/** Any higher exit code is that of a crash or a signal, after which a report confirms no pass. */
export const TESTS_FAILED = 1;

export interface ProgramRun {
  env?: NodeJS.ProcessEnv;
  /** Hears what the program prints on stdout, which is passed on all the same. */
  onOutput?(chunk: Buffer): void;
}

/** Resolves to the exit code that a shell would give. */
export async function runProgram(program: string, args: string[], run: ProgramRun = {}): Promise<number> {
  const child = spawn(program, args, {
    env: run.env,
    stdio: ["inherit", run.onOutput ? "pipe" : "inherit", "inherit"],
  });
  child.stdout?.on("data", run.onOutput!).pipe(process.stdout);
  // Whoever started the program has this process's id, and means the program by it.
  for (const name of ["SIGTERM", "SIGINT", "SIGHUP", "SIGQUIT"] as const)
    process.on(name, () => child.kill(name));
  const closed = once(child, "close");
  const [code, signal] = (await once(child, "exit")) as [number | null, NodeJS.Signals];
  // A process that a test left behind may hold the pipe open for ever.
  setTimeout(() => child.stdout?.destroy(), 1000).unref();
  await closed;
  return code ?? 128 + constants.signals[signal];
}

/** Undefined where msdmd is not riding along. Nobody sees what the tests load, so every file counts. */
export function openRide(name: string, program: string): Ride | undefined {
  const printed = execFileSync(program, ["--version"], { encoding: "utf8", env: withoutStandIns() });
  const ride = Ride.open(newRunnerId(), undefined, { [name]: /\d+\.\d+\.\d+/.exec(printed)?.[0] ?? "" });
  ride?.send({ type: "runner-started", versions: {} });
  ride?.send({ type: "observed", how: "everything" });
  return ride;
}

/** The environment of the tests: what a test itself runs with this program is none of the project's tests. */
export function withoutStandIns(): NodeJS.ProcessEnv {
  const folders = (process.env["PATH"] ?? "").split(delimiter);
  return {
    ...process.env,
    PATH: folders.filter((each) => !each.endsWith("/msdmd-programs")).join(delimiter),
  };
}

/** The last value that one of these flags has, written as `--name=value` or as two words. */
export function flagValue(args: string[], ...names: string[]): string | undefined {
  const at = args.findLastIndex((word) => names.includes(word.split("=", 1)[0]!));
  if (at < 0) return undefined;
  return args[at]!.includes("=") ? args[at]!.replace(/^.*?=/s, "") : (args[at + 1] ?? "");
}

export function textOf(file: string): string {
  return existsSync(file) ? readFileSync(file, "utf8") : "";
}
