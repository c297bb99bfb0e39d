// What a change did to the promises and their evidence, in the order that a reviewer wants it.
import type { AuditReport, ChangeFact } from "../model/reports/audit.js";
import { count, plain } from "./terminal.js";

/** All its text is harmless already (see `plain`). */
export interface ChangeSummary {
  /** Only those that have an entry. */
  groups: { heading: string; entries: { id: string; note: string }[] }[];
  /** What the receipts could not show. */
  caveat: string | undefined;
}

const HEADINGS: Record<ChangeFact["kind"] | "promise-reworded", string> = {
  "promise-added": "Promises added",
  "promise-reworded": "Promises reworded",
  "promise-removed": "Promises removed",
  "check-gained": "Checks gained",
  "check-lost": "Checks lost",
  "rung-rose": "Rungs that rose",
  "rung-fell": "Rungs that fell",
  "falsifier-added": "Falsifiers added",
  "falsifier-edited": "Falsifiers edited",
  "falsifier-removed": "Falsifiers removed",
  "falsifier-missed": "Falsifiers missed",
};

/** Undefined for an audit that compared with nothing. */
export function changeSummaryOf({ against, reworded = [] }: AuditReport): ChangeSummary | undefined {
  if (!against) return undefined;
  const facts = [
    ...against.changes,
    ...reworded.map(({ id, after }) => ({ kind: "promise-reworded", id, note: after })),
  ];
  const groups = Object.entries(HEADINGS).map(([kind, heading]) => ({
    heading,
    entries: facts
      .filter((fact) => fact.kind === kind)
      .map(({ id, note }) => ({ id: plain(id), note: plain(note) })),
  }));
  const { unknownRungs: unknown } = against;
  return {
    groups: groups.filter(({ entries }) => entries.length > 0),
    caveat:
      unknown > 0
        ? `For ${count(unknown, "promise")} it is not known whether the rung rose or fell: that takes receipts for the files of both commits.`
        : undefined,
  };
}
