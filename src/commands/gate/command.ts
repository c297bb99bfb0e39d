// msdmd gate
import { flagAsFinding } from "../../formats/review-digest.js";
import { listOf } from "../../model/declaration.js";
import type { GateReport } from "../../model/reports/gate.js";
import { UsageError } from "../../model/usage-error.js";
import { interruptibly } from "../../output/interruption.js";
import { statusLine } from "../../output/status-line.js";
import { Session } from "../../session/session.js";
import { review } from "../../session/undoing/review.js";
import type { Arguments, Command } from "../command.js";
import { REPORT_FLAGS, withReports } from "../reporting.js";
import type { GateOptions } from "../../session/gate/options.js";

export const command: Command = {
  positionals: "[-- COMMAND…]",
  flags: {
    against: {
      type: "string",
      value: "REF",
      help: "the branch or commit that the change is to be merged into",
    },
    all: {
      type: "boolean",
      help: "try every falsifier, as the main branch should; REF is then HEAD by default",
    },
    approve: {
      type: "list",
      value: "DIGEST",
      verbatim: true,
      help: "accept exactly the items that the gate gave this digest; may be repeated",
    },
    review: {
      type: "boolean",
      help: "also list the changes that no test would miss, as `msdmd review` does",
    },
    jobs: {
      type: "string",
      value: "N",
      help: "checks and edits to try at once (default: one for each processor)",
    },
    deny: {
      type: "list",
      value: "SURFACE",
      help: "leave out checks that mutate this surface, unless the command runs them",
    },
    "timeout-scale": { type: "string", value: "X", help: "multiply every timeout, for a slow machine" },
    ...REPORT_FLAGS,
  },
  run: (args) =>
    interruptibly((signal) =>
      withReports(args, () => {
        const line = statusLine();
        const [session, options] = [
          Session.open(args.root),
          { ...optionsOf(args), signal, onStep: line.show },
        ];
        return session
          .gate(options)
          .then((report) => (args.boolean("review") ? withReview(report, session, options) : report))
          .finally(line.clear);
      }),
    ),
  onUnreadableArguments: async (argv, message) =>
    (await import("../../output/report-files.js")).failReportFiles(argv, message),
};

/** The flags are advice, so the verdict stands whatever they are. */
async function withReview(report: GateReport, session: Session, options: GateOptions): Promise<GateReport> {
  if (report.interrupted) return report;
  const { flags, notes } = await review(await session.project(), options);
  return {
    ...report,
    listed: [...report.listed, ...flags.map(flagAsFinding)],
    notes: [...report.notes, ...notes],
  };
}

function optionsOf(args: Arguments): GateOptions {
  const [against, words] = [
    args.string("against") ?? (args.boolean("all") ? "HEAD" : undefined),
    args.afterDashes ?? [],
  ];
  if (against === undefined)
    throw new UsageError("gate needs --against REF, as in `msdmd gate --against origin/main`");
  if (args.positionals.length > words.length)
    throw new UsageError(
      `the gate judges the whole change, so it takes no "${args.positionals[0]}"; a command goes after --`,
    );
  return {
    against,
    all: args.boolean("all"),
    approve: args
      .list("approve")
      .flatMap(listOf)
      .map((digest) =>
        digest
          .trim()
          .toLowerCase()
          .replace(/^msdmd:/, ""),
      ),
    command: words.length > 0 ? words : undefined,
    jobs: args.number("jobs", { integer: true, min: 1 }),
    deny: args.list("deny").flatMap(listOf),
    timeoutScale: args.number("timeout-scale", { min: 0.001 }),
    outputs: args.list("report").map((request) => request.slice(request.indexOf("=") + 1)),
  };
}
