// msdmd run
import type { Isolation } from "../../model/config.js";
import { listOf } from "../../model/declaration.js";
import type { RunEvent, RunReport } from "../../model/reports/run.js";
import { UsageError } from "../../model/usage-error.js";
import { parseShard } from "../../model/shard.js";
import { runProgress } from "./progress.js";
import type { RunOptions } from "../../session/run/options.js";
import { Session } from "../../session/session.js";
import type { Arguments, Command } from "../command.js";
import { interruptibly } from "../../output/interruption.js";
import { REPORT_FLAGS, withReports } from "../reporting.js";
import { statusLine } from "../../output/status-line.js";

const SELECTING_OR_SCHEDULING = ["changed", "shard", "jobs", "class", "deny", "retries", "isolation"];

export const command: Command = {
  positionals: "[ids or paths…] [-- COMMAND…]",
  flags: {
    changed: { type: "boolean", help: "only checks with no fresh PASS" },
    shard: { type: "string", value: "I/N", help: "only the I-th of N parts, for a CI matrix" },
    jobs: { type: "string", value: "N", help: "checks to run at once (default: one for each processor)" },
    class: { type: "list", value: "NAME", help: "only checks that prove a contract of this class" },
    deny: { type: "list", value: "SURFACE", help: "skip checks that mutate this surface" },
    retries: { type: "string", value: "N", help: "try a failing check again; a later pass is ERROR flaky" },
    isolation: {
      type: "string",
      choices: ["check", "file", "session"],
      help: "a process for each check (default), one for each file, or one session of the project's runner",
    },
    "timeout-scale": { type: "string", value: "X", help: "multiply every timeout, for a slow machine" },
    seed: { type: "string", value: "N", help: "the seed for pretense models" },
    strict: { type: "boolean", help: "fail on the audit's warnings and on modules without contracts too" },
    ...REPORT_FLAGS,
  },
  run: (args) =>
    interruptibly((signal) =>
      withReports(args, async () =>
        (args.afterDashes?.length ? runCommand : runChecks)(Session.open(args.root), args, signal),
      ),
    ),
  onUnreadableArguments: async (argv, message) =>
    (await import("../../output/report-files.js")).failReportFiles(argv, message),
};

function runChecks(session: Session, args: Arguments, signal: AbortSignal): Promise<RunReport> {
  const [line, progress] = [statusLine(), runProgress()];
  const onEvent = (event: RunEvent): void => {
    if (event.type === "overdue")
      line.say(`WARN  ${event.id} is close to its deadline, in the step ${event.step}`);
    line.show(progress(event));
  };
  return session
    .run({
      ...sharedOptions(args),
      select: args.positionals,
      classes: args.list("class").flatMap(listOf),
      changed: args.boolean("changed"),
      shard: parseShard(args.string("shard")),
      deny: args.list("deny").flatMap(listOf),
      jobs: args.number("jobs", { integer: true, min: 1 }),
      retries: args.number("retries", { integer: true, min: 0 }),
      isolation: args.string("isolation") as Isolation | undefined,
      signal,
      onEvent,
    })
    .finally(line.clear);
}

function runCommand(session: Session, args: Arguments, signal: AbortSignal): Promise<RunReport> {
  const words = args.afterDashes!;
  const flag = SELECTING_OR_SCHEDULING.find((name) => args.given(name));
  const extra = flag ? `--${flag}` : args.positionals.length > words.length && `"${args.positionals[0]}"`;
  if (extra)
    throw new UsageError(
      `${extra} cannot be given with a command: what follows -- is run as it is, and chooses and schedules its own tests`,
    );
  return session.runCommand({
    ...sharedOptions(args),
    words,
    printsToStderr: args.format !== "text",
    signal,
  });
}

function sharedOptions(args: Arguments): Pick<RunOptions, "strict" | "outputs" | "timeoutScale" | "seed"> {
  return {
    strict: args.boolean("strict"),
    outputs: args.list("report").map((request) => request.slice(request.indexOf("=") + 1)),
    timeoutScale: args.number("timeout-scale", { min: 0.001 }),
    seed: args.number("seed", { integer: true }),
  };
}
