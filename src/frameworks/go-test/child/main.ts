// Runs one package's test binary, and reports the events that `go test -json` would give for it.
import { spawn } from "node:child_process";
import { once } from "node:events";
import { createInterface } from "node:readline";
import { newRunnerId, Ride } from "../../../child/javascript/ride.js";
import { echoFor } from "./echo.js";
import { observeBuild, observeRun } from "./inputs.js";
import { goVersion, readPackage } from "./package.js";
import { type GoEvent, PackageResults } from "./results.js";

export async function main(): Promise<void> {
  const [binary = "", ...given] = process.argv.slice(2);
  const ride = Ride.open(newRunnerId(), undefined, { go: goVersion() })!;
  const flagOf = (name: string): string | undefined =>
    given.findLast((each) => each.startsWith(`-test.${name}=`))?.replace(/^.*?=/, "");
  const goPackage = readPackage();
  const named = goPackage.tests.filter(({ file, test }) => ride.targetsOf(file, test).length > 0);
  const targets = named.flatMap(({ file, test }) => ride.targetsOf(file, test));
  const log = flagOf("testlogfile") ?? `${ride.folder}/${ride.runner}.log`;
  const locks = targets.flatMap((each) => each.locks);
  // The binary takes the last value of a flag, and reads none after its first other argument.
  const args = given.toSpliced(
    given.findLastIndex((each) => each.startsWith("-test.")) + 1,
    0,
    "-test.v=test2json",
    `-test.testlogfile=${log}`,
    ...(ride.plan.selects ? [`-test.run=^(${named.map(({ test }) => test.key).join("|")})$`] : []),
    ...(new Set(locks).size < locks.length ? ["-test.parallel=1"] : []),
  );
  const leavesOutSubtests = [ride.plan.selects ? "" : flagOf("run"), flagOf("skip")].some((pattern) =>
    pattern?.includes("/"),
  );
  const results = new PackageResults(ride, goPackage, leavesOutSubtests);

  observeBuild(ride, goPackage);
  // Tests cannot be made to wait one by one from outside, so the package takes its turn as a whole.
  const endTurn = await ride.takeTurn(targets);
  const code = await runBinary(binary, args, flagOf("v"), (event) => results.hear(event));
  endTurn();
  observeRun(ride, log);
  results.finish(code, flagOf("failfast") === "true");
  process.exitCode = code;
}

/** Go's own converter turns the binary's output into events. Resolves to the binary's exit code. */
async function runBinary(
  binary: string,
  args: string[],
  verbosity: string | undefined,
  hear: (event: GoEvent) => void,
): Promise<number> {
  // What a test itself runs with go test is none of this package's tests.
  const { GOFLAGS, MSDMD_GO_FLAG = "", MSDMD_GO_OWN_SETTINGS: GOENV } = process.env;
  const env = {
    ...process.env,
    GOENV,
    GOFLAGS: GOFLAGS?.replace(MSDMD_GO_FLAG, "").trim(),
    MSDMD_GO_FLAG: "",
  };
  const converter = spawn("go", ["tool", "test2json"], { env, stdio: ["pipe", "pipe", "inherit"] });
  // One pipe takes both streams, so that their lines keep their order.
  const tests = spawn("/bin/sh", ["-c", 'exec "$@" 2>&1', "sh", binary, ...args], {
    env,
    stdio: ["inherit", "pipe", "inherit"],
  });
  const echo = echoFor(verbosity);
  tests.stdout.on("data", echo.bytes).pipe(converter.stdin);
  createInterface(converter.stdout).on("line", (line) => {
    const event = JSON.parse(line) as GoEvent;
    hear(event);
    echo.event(event);
  });
  // go test asks a binary that has outlived its own -timeout for a dump of its goroutines.
  process.on("SIGQUIT", () => tests.kill("SIGQUIT"));
  const converted = once(converter, "close");
  const [code] = (await once(tests, "exit")) as [number | null];
  // A process that a test left behind may hold the pipe open for ever.
  setTimeout(() => (tests.stdout.destroy(), converter.stdin.end()), 1000).unref();
  await converted;
  return code ?? 1;
}
