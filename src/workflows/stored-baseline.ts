// Reads a tree's baseline, however it was saved.
import { parseBaseline } from "../audit/baseline/format.js";
import { type Baseline, BASELINE_FILE } from "../model/baseline.js";
import { UsageError } from "../model/usage-error.js";
import { decode } from "../project/decode.js";
import type { Tree } from "../project/tree.js";

export function readBaseline(tree: Tree, conflicts: "refuse" | "merge"): Baseline | undefined {
  const content = tree.read(BASELINE_FILE);
  if (content.type === "absent") return undefined;
  if (content.type !== "bytes") {
    const cause = content.type === "oversized" ? "it is over the limit of 16 MiB" : content.cause;
    throw new UsageError(`cannot read ${BASELINE_FILE}: ${cause}`);
  }
  const { text } = decode(content.bytes);
  if (text.includes("\0")) {
    throw new UsageError(`${BASELINE_FILE} is binary, or in an encoding other than UTF-8, UTF-16 or Latin-1`);
  }
  return parseBaseline(text, conflicts);
}
