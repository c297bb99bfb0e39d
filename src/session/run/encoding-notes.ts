// Names the cause where a check could not load because of how its file was saved, which the audit reads past.
import { isUtf8 } from "node:buffer";
import { languageOf } from "../../languages/index.js";
import type { CheckResult } from "../../model/reports/run.js";
import { decode } from "../../project/decode.js";
import type { Project } from "../reading/project.js";

/** One note for each such test file, or module of a contract that the check claims. */
export function encodingNotes(results: CheckResult[], { tree, graph }: Project): string[] {
  const unloaded = results.filter(({ reason }) => reason === "load" || reason === "not-run");
  const claimed = new Set(unloaded.flatMap(({ proves }) => proves));
  const suspects = [...unloaded, ...graph.contracts.filter(({ id }) => claimed.has(id))];
  return [...new Set(suspects.map(({ file }) => file))].sort().flatMap((file) => {
    const content = tree.read(file);
    if (content.type !== "bytes") return [];
    const isWide = decode(content.bytes).encoding.startsWith("utf-16");
    if (!isWide && (!languageOf(file)?.host?.needsUtf8 || isUtf8(content.bytes))) return [];
    return `${file} is saved ${isWide ? "as UTF-16" : "in a legacy encoding"}, which its runtime cannot read: save it as UTF-8`;
  });
}
