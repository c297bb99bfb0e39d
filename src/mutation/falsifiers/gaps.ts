// Audits falsifiers against the contracts and the code, executing nothing.
import { type Declaration, isDeprecated } from "../../model/declaration.js";
import { shellWord } from "../../model/falsifier-advice.js";
import type { Gap } from "../../model/graph.js";
import type { Falsifier } from "../../model/mutation.js";
import { didYouMean } from "../../model/lists/nearest.js";
import type { EditableFiles } from "./editable.js";
import type { FalsifierFile } from "./list.js";
import { type EditFault, locateFalsifier } from "./locate.js";
import { falsifierFileOf } from "./names.js";

export async function falsifierGaps(
  files: FalsifierFile[],
  contracts: Declaration[],
  editable: EditableFiles,
): Promise<Gap[]> {
  const declared = new Map(contracts.map((contract) => [contract.id, contract]));
  const edited = files.flatMap(({ falsifiers }) =>
    falsifiers.flatMap(({ edits }) => edits.map(({ file }) => file)),
  );
  editable.project.tree.prefetch?.([...new Set(edited)]);
  const seen = new Set<string>();
  const stale = new Map<Gap, Falsifier>();
  const gaps = files.flatMap(({ file, contract: id, falsifiers, fault }): Gap | Gap[] => {
    const gap = ({ message, ...rest }: EditFault): Gap => ({
      ...rest,
      id,
      file,
      message: `${id} ${message}`,
    });
    const malformed = (line: number, message: string, remedy: string): Gap =>
      gap({ kind: "malformed-falsifier", line, message, remedy });
    const contract = declared.get(id);
    if (fault) return malformed(fault.line, `has a falsifier file that ${fault.message}`, fault.remedy);
    if (!contract) {
      const remedy = `rename the file for its contract, or delete it${didYouMean(id, declared.keys())}`;
      return malformed(1, "has a falsifier file, but names no contract", remedy);
    }
    if (seen.has(id))
      return malformed(1, "has a second falsifier file", `join them in ${falsifierFileOf(id)}`);
    seen.add(id);
    // The code of a deprecated contract may be gone already.
    if (isDeprecated(contract)) return [];
    return falsifiers.flatMap((falsifier) => {
      const found = faultOf(falsifier, declared, editable);
      if (!found) return [];
      const own = gap({ ...found, message: `has a falsifier that ${found.message}` });
      if (own.kind === "stale-falsifier") stale.set(own, falsifier);
      return own;
    });
  });
  for (const [gap, falsifier] of stale) {
    // Following asks git and compares syntax, which an audit without such a gap never loads.
    const { refreshedEdits } = await import("./history.js");
    gap.remedy = refreshedEdits(falsifier, editable)
      ? "run `msdmd falsify --refresh`, which mends it"
      : `${gap.remedy}, or record it again with \`msdmd falsify ${shellWord(gap.id)} --why ${shellWord(falsifier.why)} …\``;
  }
  return gaps;
}

export function faultOf(
  falsifier: Pick<Falsifier, "also" | "edits" | "line">,
  declared: ReadonlyMap<string, unknown>,
  editable: EditableFiles,
): EditFault | undefined {
  const unknown = falsifier.also.find((id) => !declared.has(id));
  if (unknown !== undefined) {
    const remedy = `correct or remove that id${didYouMean(unknown, declared.keys())}`;
    const message = `names ${unknown} under \`also\`, which is no contract`;
    return { kind: "malformed-falsifier", line: falsifier.line, message, remedy };
  }
  const located = locateFalsifier(falsifier, editable);
  return Array.isArray(located) ? undefined : located;
}
