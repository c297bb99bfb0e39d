// msdmd baseline
import { baselineText } from "./text.js";
import { painter } from "../../formats/terminal.js";
import { baseline } from "./baseline.js";
import { Session } from "../../session/session.js";
import type { Command } from "../command.js";
import { VERBOSE_FLAG } from "../reporting.js";
import { print, printJson, usesColour } from "../../output/print.js";

export const command: Command = {
  flags: {
    prune: { type: "boolean", help: "only remove the lines of gaps that are fixed" },
    reason: { type: "string", value: "TEXT", help: "why the added gaps are accepted" },
    ...VERBOSE_FLAG,
  },
  async run(args) {
    const report = await baseline(Session.open(args.root), {
      prune: args.boolean("prune"),
      reason: args.string("reason"),
    });
    if (args.format === "json") printJson(report);
    else print(baselineText(report, painter(usesColour()), args.boolean("verbose")));
    return report.ok ? 0 : 1;
  },
};
