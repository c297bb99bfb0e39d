// Adds the audit to lefthook's or the pre-commit program's configuration.
import { auditLine, auditsProject, nameFor, quoted } from "../shell.js";
import { keep, linesOf, type Step } from "../step.js";
import { addToYaml } from "../yaml-addition.js";

export function managerStep(tool: "lefthook" | "pre-commit", path: string, prefix: string): Step {
  const note = `audits each commit, through ${tool}`;
  const lines = linesOf(path)!;
  const name = nameFor(prefix);
  const usesPublishedHook =
    tool === "pre-commit" &&
    lines.some((line) => new RegExp(`\\bid: *["']?${name}["']?\\s*(?:[#,}]|$)`).test(line));
  if (usesPublishedHook || auditsProject(lines, prefix)) return keep(path, note);
  if (tool === "lefthook")
    return addToYaml(path, note, ["pre-commit", "commands", name], { run: auditLine(prefix) });
  const hook = {
    id: name,
    name: "msdmd audit",
    entry: `sh -c ${quoted(auditLine(prefix))}`,
    language: "system",
    always_run: true,
    pass_filenames: false,
    stages: ["pre-commit"],
  };
  return addToYaml(path, note, ["repos"], [{ repo: "local", hooks: [hook] }]);
}
