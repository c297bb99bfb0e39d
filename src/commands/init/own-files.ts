// Plans msdmd's own files: the configuration, the line in .gitignore and the baseline.
import { emptyBaseline, printBaseline } from "../../audit/baseline/format.js";
import { reviseBaseline } from "../../audit/baseline/revise.js";
import { reconcile } from "../../audit/reconcile.js";
import { count } from "../../formats/terminal.js";
import { BASELINE_FILE } from "../../model/baseline.js";
import type { Config } from "../../model/config.js";
import { bySpan, type Gap } from "../../model/graph.js";
import { CONFIG_FILE } from "../../project/root.js";
import type { Project } from "../../session/reading/project.js";
import { readBaseline } from "../../session/stored-baseline.js";
import { addToJson } from "./json-addition.js";
import { create, extend, keep, linesOf, manual, type Step } from "./step.js";

type Undeclared = Config["undeclared"];

/** `undeclared` is the setting that holds once the step is taken. A value that the user has written stays. */
export function configStep(
  { root, config }: Project,
  chosen: Undeclared | undefined,
  installsMsdmd: boolean,
): { step: Step; undeclared: Undeclared } {
  const path = `${root}/${CONFIG_FILE}`;
  const undeclared = chosen ?? config.undeclared;
  if (!linesOf(path)) {
    const schema = installsMsdmd && { $schema: "./node_modules/msdmd/schemas/config.schema.json" };
    const fresh = { ...schema, undeclared };
    return {
      step: create(path, "marks the project's root", JSON.stringify(fresh, null, 2).split("\n")),
      undeclared,
    };
  }
  if (undeclared === config.undeclared) return { step: keep(path, "it exists"), undeclared };
  const step = addToJson(path, "says which tests must be declared", ["undeclared"], undeclared);
  if (step.action === "extend") return { step, undeclared };
  const note = `it has "undeclared": "${config.undeclared}"; write this in its place, and run \`msdmd baseline\``;
  return { step: manual(path, note, [`"undeclared": "${undeclared}"`]), undeclared: config.undeclared };
}

export function ignoreStep(root: string): Step {
  const path = `${root}/.gitignore`;
  const note = "receipts stay out of git";
  const lines = linesOf(path);
  if (!lines) return create(path, note, [".msdmd/"]);
  if (lines.some((line) => /^(?:\/|\*\*\/)?\.msdmd(?:\/\*{0,2})?\s*$/.test(line))) return keep(path, note);
  return extend(path, note, lines.length, [".msdmd/"]);
}

/** A baseline that exists is never added to: a second init must not accept the gaps made since the first. */
export function baselineSteps(
  project: Project,
  undeclared: Undeclared,
): { steps: Step[]; unrecorded: Gap[] } {
  const path = `${project.root}/${BASELINE_FILE}`;
  const gaps = gapsUnder(project, undeclared);
  // Under "none", having no baseline is the same as having an empty one.
  const existing = readBaseline(project.tree, "refuse");
  if (existing || project.config.undeclared === "none") {
    const { removed, unrecorded } = reviseBaseline(gaps, existing ?? emptyBaseline(), { prune: true });
    const step =
      removed.length > 0 && undeclared !== project.config.undeclared
        ? manual(
            path,
            `run \`msdmd baseline --prune\`, since ${count(removed.length, "line")} will record no gap`,
          )
        : keep(path, "`msdmd baseline` revises it");
    return { steps: existing ? [step] : [], unrecorded };
  }
  const { baseline, unrecorded } = reviseBaseline(gaps, emptyBaseline(), { prune: false, reason: "" });
  if (undeclared === "none" && baseline.entries.length === 0) return { steps: [], unrecorded };
  const note = `records ${count(baseline.entries.length, "gap")}, so that only new ones fail`;
  return { steps: [create(path, note, printBaseline(baseline).trimEnd().split("\n"))], unrecorded };
}

function gapsUnder({ graph, sources, config }: Project, undeclared: Undeclared): Gap[] {
  if (undeclared === config.undeclared) return graph.gaps;
  const isTest = ({ kind }: Gap): boolean => kind === "undeclared-check";
  return [
    ...graph.gaps.filter((gap) => !isTest(gap)),
    ...reconcile(sources, { undeclared }).gaps.filter(isTest),
  ].sort(bySpan);
}
