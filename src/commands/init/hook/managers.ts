// Adds the audit to lefthook's or the pre-commit program's configuration.
import { sharedAuditLine, auditsProject, nameFor, quoted } from "../shell.js";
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
    return addToYaml(path, note, ["pre-commit", "commands", name], { run: sharedAuditLine(prefix) });
  const hook = {
    id: name,
    name: "msdmd audit",
    entry: `sh -c ${quoted(sharedAuditLine(prefix))}`,
    language: "system",
    always_run: true,
    pass_filenames: false,
    // Without this, the program hides the line that says that nothing was audited.
    verbose: true,
    ...stagesFor(lines.join("\n")),
  };
  return addToYaml(path, note, ["repos"], [{ repo: "local", hooks: [hook] }]);
}

/**
 * Before version 3.2 the stage is called "commit", and the file is invalid with "pre-commit". Version 4 warns of the old
 * name. So the stage is named only as the file already names others, and otherwise the hook runs in every stage.
 */
function stagesFor(config: string): { stages?: string[] } {
  const lists =
    config
      .replace(/#.*/g, "")
      .match(/\b(?:default_)?stages:(?:\s*\[[^\]]*|(?:\s*-\s*["']?[\w-]+["']?[ \t]*$)*)/gm)
      ?.join() ?? "";
  if (/\bpre-(?:commit|push|merge-commit)\b/.test(lists)) return { stages: ["pre-commit"] };
  return /default_stages|\b(?:commit(?!-)|push)\b/.test(lists) ? { stages: ["commit"] } : {};
}
