// msdmd scaffold
import { scaffoldText } from "../../report/scaffold-text.js";
import { painter } from "../../report/terminal.js";
import { scaffold } from "../../workflows/scaffold.js";
import type { Command } from "../command.js";
import { print, printJson, usesColour } from "../output.js";

export const command: Command = {
  positionals: "FILE…",
  flags: { write: { type: "boolean", help: "change the files, in place of printing a diff" } },
  async run(args) {
    const report = await scaffold(args.root, args.positionals, args.boolean("write"));
    if (args.format === "json") printJson(report);
    else print(scaffoldText(report, painter(usesColour())));
    return report.ok ? 0 : 1;
  },
};
