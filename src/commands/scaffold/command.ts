// msdmd scaffold
import { scaffoldText } from "./text.js";
import { painter } from "../../formats/terminal.js";
import { scaffold } from "./scaffold.js";
import { Session } from "../../session/session.js";
import type { Command } from "../command.js";
import { print, printJson, usesColour } from "../../output/print.js";

export const command: Command = {
  positionals: "FILE…",
  flags: { write: { type: "boolean", help: "change the files, in place of printing a diff" } },
  async run(args) {
    const report = await scaffold(Session.open(args.root), args.positionals, args.boolean("write"));
    if (args.format === "json") printJson(report);
    else print(scaffoldText(report, painter(usesColour())));
    return report.ok ? 0 : 1;
  },
};
