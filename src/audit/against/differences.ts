// What each part of the comparison with an earlier commit finds.
import type { ChangeFact } from "../../model/reports/audit.js";
import type { Finding } from "../../model/graph.js";

export interface Differences {
  /** Each fails the audit, unless it is waived. */
  refused: Finding<string>[];
  /** Each may lower what is promised or checked, and fails nothing. */
  listed: Finding<string>[];
  facts: ChangeFact[];
}

export function noDifferences(): Differences {
  return { refused: [], listed: [], facts: [] };
}

export function factOf(
  kind: ChangeFact["kind"],
  { id, file, line }: Pick<ChangeFact, "id" | "file" | "line">,
  note: string,
): ChangeFact {
  return { kind, id, file, line, note };
}
