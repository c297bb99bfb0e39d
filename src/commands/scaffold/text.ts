// `msdmd scaffold`, for a terminal. Without --write it is also a patch that `git apply` takes.
import type { ScaffoldReport } from "../../audit/scaffold/report.js";
import { asText, count, diffLines, type Paint, plain } from "../../formats/terminal.js";

export function scaffoldText({ files, left, written }: ScaffoldReport, paint: Paint): string {
  const entries = count(files.flatMap((file) => file.entries).length, "entry", "entries");
  const done = written
    ? `Wrote ${entries}. Each stays a gap until its "proves" names a contract; fill in "mutates" and "cleanup" too.`
    : `${entries} for ${count(files.length, "file")}; add --write to write them.`;
  return asText([
    ...files.flatMap(({ file, entries: added, diff }) =>
      written ? plain(`${file}: ${count(added.length, "entry", "entries")}`) : diffLines(diff, paint),
    ),
    ...(files.length > 0 ? [""] : []),
    ...left.flatMap(({ name, file, line, reason, remedy }) => [
      `${paint("red", "LEFT")}  ${plain(`${name} gets no entry: ${reason}`)}`,
      `     ${plain(`${file}:${line}  ${remedy}`)}`,
    ]),
    files.length > 0 ? done : left.length > 0 ? "Nothing to write." : "Every test is declared already.",
  ]);
}
