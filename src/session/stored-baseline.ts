// Reads a tree's baseline, however it was saved.
import { parseBaseline } from "../audit/baseline/format.js";
import { type Baseline, BASELINE_FILE } from "../model/baseline.js";
import { readSettingsFile } from "../project/settings-file.js";
import type { Tree } from "../project/tree.js";

export function readBaseline(tree: Tree, conflicts: "refuse" | "merge"): Baseline | undefined {
  const text = readSettingsFile(tree, BASELINE_FILE);
  return text === undefined ? undefined : parseBaseline(text, conflicts);
}
