// msdmd rename
import { asText, capped, count, plain } from "../../formats/terminal.js";
import { UsageError } from "../../model/usage-error.js";
import { print, printJson } from "../../output/print.js";
import { CONFIG_FILE } from "../../project/root.js";
import { Session } from "../../session/session.js";
import type { Command } from "../command.js";
import { VERBOSE_FLAG } from "../reporting.js";
import { rename, type RenameReport } from "./rename.js";

export const command: Command = {
  positionals: "OLD NEW",
  flags: { ...VERBOSE_FLAG },
  async run(args) {
    const [from, to, ...more] = args.positionals;
    if (from === undefined || to === undefined || more.length > 0)
      throw new UsageError("name the id, and what it is to be: msdmd rename OLD NEW");
    const report = await rename(Session.open(args.root), from, to);
    if (args.format === "json") printJson(report);
    else print(renameText(report, args.boolean("verbose")));
    return 0;
  },
};

function renameText({ from, to, kind, files }: RenameReport, verbose: boolean): string {
  const waiver = JSON.stringify({ waivers: { changes: { [from]: `renamed to ${to}` } } });
  return asText([
    ...capped(
      files,
      ({ file, edits, movedTo }) =>
        plain(`${file}: ${movedTo ? `moved to ${movedTo}` : count(edits, "edit")}`),
      verbose,
      "file",
    ),
    plain(`Renamed the ${kind} ${from} to ${to}. \`msdmd run --changed\` earns its results again.`),
    ...(kind === "contract"
      ? [plain(`To \`audit --against\`, a contract is gone; this in ${CONFIG_FILE} explains it: ${waiver}`)]
      : []),
  ]);
}
