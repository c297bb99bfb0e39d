// msdmd baseline
import { baselineText } from "../../report/baseline-text.js";
import { painter } from "../../report/terminal.js";
import { baseline } from "../../workflows/baseline.js";
import type { Command } from "../command.js";
import { print, printJson, usesColour } from "../output.js";

export const command: Command = {
  flags: {
    prune: { type: "boolean", help: "only remove the lines of gaps that are fixed" },
    reason: { type: "string", value: "TEXT", help: "why the added gaps are accepted" },
  },
  async run(args) {
    const report = await baseline({
      root: args.root,
      prune: args.boolean("prune"),
      reason: args.string("reason"),
    });
    if (args.format === "json") printJson(report);
    else print(baselineText(report, painter(usesColour())));
    return report.ok ? 0 : 1;
  },
};
