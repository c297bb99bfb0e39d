// msdmd scaffold
import { scaffoldText } from "./text.js";
import { painter } from "../../formats/terminal.js";
import { scaffold } from "./scaffold.js";
import { Session } from "../../session/session.js";
import type { Command } from "../command.js";
import { print, printJson, usesColour } from "../../output/print.js";

export const command: Command = {
  positionals: "FILE[::CALL]…",
  flags: {
    write: { type: "boolean", help: "change the files, in place of printing a diff" },
    suites: { type: "boolean", help: "one entry for each suite or class, in place of one for each test" },
  },
  async run(args) {
    const report = await scaffold(Session.open(args.root), args.positionals, {
      write: args.boolean("write"),
      suites: args.boolean("suites"),
    });
    if (args.format === "json") printJson(report);
    else print(scaffoldText(report, painter(usesColour())));
    return report.ok ? 0 : 1;
  },
};
