// msdmd run
import type { Isolation } from "../../model/config.js";
import { listOf } from "../../model/declaration.js";
import type { RunEvent } from "../../model/run-report.js";
import { parseShard } from "../../model/shard.js";
import { runProgress } from "./progress.js";
import { Session } from "../../session/session.js";
import type { Command } from "../command.js";
import { interruptibly } from "../../output/interruption.js";
import { REPORT_FLAGS, withReports } from "../reporting.js";
import { statusLine } from "../../output/status-line.js";

export const command: Command = {
  positionals: "[ids or paths…]",
  flags: {
    changed: { type: "boolean", help: "only checks with no fresh PASS" },
    shard: { type: "string", value: "I/N", help: "only the I-th of N parts, for a CI matrix" },
    jobs: { type: "string", value: "N", help: "checks to run at once (default: one for each processor)" },
    class: { type: "list", value: "NAME", help: "only checks that prove a contract of this class" },
    deny: { type: "list", value: "SURFACE", help: "skip checks that mutate this surface" },
    retries: { type: "string", value: "N", help: "try a failing check again; a later pass is ERROR flaky" },
    isolation: {
      type: "string",
      choices: ["check", "file"],
      help: "a process for each check (default), or for each file",
    },
    "timeout-scale": { type: "string", value: "X", help: "multiply every timeout, for a slow machine" },
    seed: { type: "string", value: "N", help: "the seed for pretense models" },
    strict: { type: "boolean", help: "fail on the audit's warnings and on modules without contracts too" },
    ...REPORT_FLAGS,
  },
  run(args) {
    const [line, progress] = [statusLine(), runProgress()];
    const onEvent = (event: RunEvent): void => {
      if (event.type === "overdue")
        line.say(`WARN  ${event.id} is close to its deadline, in the step ${event.step}`);
      line.show(progress(event));
    };
    return interruptibly((signal) =>
      withReports(args, () =>
        Session.open(args.root)
          .run({
            strict: args.boolean("strict"),
            select: args.positionals,
            classes: args.list("class").flatMap(listOf),
            changed: args.boolean("changed"),
            shard: parseShard(args.string("shard")),
            outputs: args.list("report").map((request) => request.slice(request.indexOf("=") + 1)),
            deny: args.list("deny").flatMap(listOf),
            jobs: args.number("jobs", { integer: true, min: 1 }),
            retries: args.number("retries", { integer: true, min: 0 }),
            isolation: args.string("isolation") as Isolation | undefined,
            timeoutScale: args.number("timeout-scale", { min: 0.001 }),
            seed: args.number("seed", { integer: true }),
            signal,
            onEvent,
          })
          .finally(line.clear),
      ),
    );
  },
};
