// The flags and output of `msdmd report`.
import { UsageError } from "../../model/usage-error.js";
import { plain } from "../../formats/terminal.js";
import { withdrawNamedPages, writePage } from "./write-page.js";
import type { Command } from "../command.js";
import { print, printJson } from "../../output/print.js";

export const command: Command = {
  flags: { out: { type: "string", value: "FILE", help: "where to write the page (required)" } },
  onUnreadableArguments: async (argv, message) => withdrawNamedPages(argv, message),
  async run(args) {
    const file = args.string("out");
    if (file === undefined) throw new UsageError("report needs --out FILE, as in --out .msdmd/report.html");
    const rung = await writePage(args.root, file);
    if (args.format === "json") printJson({ schemaVersion: 1, file, rung });
    else print(`${plain(`wrote ${file}: the project is [${rung}]`)}\n`);
    return 0;
  },
};
