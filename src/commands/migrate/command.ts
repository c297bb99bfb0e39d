// msdmd migrate
import { asText, capped, count, diffLines, type Paint, painter, plain } from "../../formats/terminal.js";
import { print, printJson, usesColour } from "../../output/print.js";
import { Session } from "../../session/session.js";
import { findingText } from "../../formats/text/audit.js";
import type { Command } from "../command.js";
import { VERBOSE_FLAG } from "../reporting.js";
import { migrate, type MigrateReport } from "./migrate.js";

export const command: Command = {
  flags: {
    write: { type: "boolean", help: "change the files, in place of printing a diff" },
    ...VERBOSE_FLAG,
  },
  async run(args) {
    const report = await migrate(Session.open(args.root), args.boolean("write"));
    if (args.format === "json") printJson(report);
    else print(migrateText(report, painter(usesColour()), args.boolean("verbose")));
    return report.ok ? 0 : 1;
  },
};

/** Without --write it is also a patch that `git apply` takes, so the diff is never cut short. */
function migrateText({ written, moved, left, files }: MigrateReport, paint: Paint, verbose: boolean): string {
  const work = `${count(moved.length, "call")}, in ${count(files.length, "file")}`;
  const done = written
    ? `Moved ${work}. Fill in each hmmm in "mutates" and "cleanup"; \`msdmd run\` runs the checks.`
    : `${work}, can be moved; add --write to move them.`;
  return asText([
    ...(written
      ? capped(files, ({ file }) => plain(`wrote ${file}`), verbose, "file")
      : files.flatMap(({ diff }) => diffLines(diff, paint))),
    ...(files.length > 0 ? [""] : []),
    ...capped(
      left,
      ({ contract: id, call, reason, ...rest }) =>
        findingText(
          "LEFT",
          { ...rest, kind: "call-in-contract", id, message: `${id} keeps its call, ${call}: ${reason}` },
          paint,
        ),
      verbose,
      "call",
    ),
    files.length > 0 ? done : left.length > 0 ? "Nothing to write." : "No contract holds a call.",
  ]);
}
