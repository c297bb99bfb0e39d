// msdmd audit
import { Session } from "../../session/session.js";
import type { Command } from "../command.js";
import { REPORT_FLAGS, withReports } from "../reporting.js";

export const command: Command = {
  flags: {
    strict: { type: "boolean", help: "fail on warnings and on modules without contracts too" },
    staged: { type: "boolean", help: "judge what is being committed, not the working tree" },
    against: {
      type: "string",
      value: "REF",
      help: "also refuse, or list for review, what promises or checks less than REF did",
    },
    ...REPORT_FLAGS,
  },
  run: (args) =>
    withReports(
      args,
      () =>
        Session.open(args.root).audit({
          strict: args.boolean("strict"),
          staged: args.boolean("staged"),
          against: args.string("against"),
        }),
      { isHook: args.boolean("staged") },
    ),
  onUnreadableArguments: async (argv, message) =>
    (await import("../../output/report-files.js")).failReportFiles(argv, message),
};
