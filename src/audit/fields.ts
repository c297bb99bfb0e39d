// Judges one declaration's id and fields, on their own.
import {
  type BlockName,
  type Declaration,
  FIELDS,
  isUnknown,
  listOf,
  timeoutOf,
} from "../model/declaration.js";
import type { Gap, Warning } from "../model/graph.js";
import { nearest } from "../model/lists/nearest.js";
import { finding } from "./finding.js";

export interface Findings {
  gaps: Gap[];
  warnings: Warning[];
}

const KNOWN: Record<BlockName, Set<string>> = {
  CONTRACTS: new Set([...FIELDS.CONTRACTS.required, ...FIELDS.CONTRACTS.optional]),
  CHECKS: new Set([...FIELDS.CHECKS.required, ...FIELDS.CHECKS.optional]),
};

export function judgeFields(entry: Declaration, block: BlockName, { gaps, warnings }: Findings): void {
  const { id, fields } = entry;
  if (!/^[a-z][a-z0-9_]*$/.test(id)) {
    if (/[\s,]/.test(id))
      gaps.push(
        finding(
          "invalid-field",
          entry,
          "is not one word, so nothing can refer to it",
          "write the id in snake_case",
          "id",
        ),
      );
    else
      warnings.push(
        finding("id-style", entry, "is not snake_case", "use lower-case letters, digits and underscores"),
      );
  }
  for (const name of FIELDS[block].required) {
    if (fields[name] && (name !== "proves" || listOf(fields[name]).length > 0)) continue;
    const unread = Object.keys(fields).filter((each) => !KNOWN[block].has(each));
    const typo = nearest(name, unread);
    const remedy = typo ? `did you mean "${name}" where it says "${typo}"?` : `add "${name}: …" to the entry`;
    gaps.push(finding("missing-field", entry, `is missing the required field "${name}"`, remedy, name));
  }
  for (const name in fields) {
    const value = fields[name]!;
    if (block === "CONTRACTS" && name === "call") {
      gaps.push(
        finding(
          "call-in-contract",
          entry,
          "has a call, which belongs to a check",
          "run `msdmd migrate --write`, which moves the call to a CHECKS entry in the test file",
        ),
      );
    } else if (!KNOWN[block].has(name)) {
      const meant = nearest(name, KNOWN[block]);
      const remedy = meant
        ? `did you mean "${meant}"?`
        : `${block} fields are ${[...KNOWN[block]].join(", ")}`;
      warnings.push(
        finding("unread-field", entry, `has the field "${name}", which nothing reads`, remedy, name),
      );
    } else if (isUnknown(value)) {
      if (name !== "proves" && name !== "call")
        warnings.push(
          finding("unknown-value", entry, `has hmmm for "${name}"`, "fill it in once it is known", name),
        );
    } else if (name === "timeout" && timeoutOf(entry) === undefined) {
      gaps.push(
        finding(
          "invalid-field",
          entry,
          `has the timeout "${value}", which is not a number of seconds above zero`,
          'write it as in "timeout: 20" or "timeout: 0.5"',
          name,
        ),
      );
    } else if (name === "deprecated" && value === "") {
      gaps.push(
        finding(
          "invalid-field",
          entry,
          'has an empty "deprecated"',
          "give the reason, or remove the field",
          name,
        ),
      );
    }
  }
}
