// A contract's mutation verdict, as the page shows it: its falsifiers, and what the search found.
import type { FalsifierResult, Mutant } from "../../../model/mutation.js";
import type { ContractStatus } from "../../../model/reports/status.js";
import { abridged } from "../../digest.js";
import type { PageEdit, PageMutation } from "../page/data.js";
import { spanText } from "../text.js";

type RecordedMutation = NonNullable<ContractStatus["mutation"]>;

const LONGEST_DIFF = 2000;
const EARNED = "earned the rung";

/** `hasRung`: the verdict stands, and nothing else keeps the contract from the top rung. */
export function pageMutation(mutation: RecordedMutation, hasRung: boolean): PageMutation {
  const { falsifiers = [], survivors, stale, whyNot, waivers } = mutation;
  const groups = {
    Falsifiers: falsifiers.map((each) => falsifierEdit(each, hasRung)),
    "Surviving mutants": survivors.map(survivorEdit),
  };
  return {
    notes: [
      stale !== undefined && `This verdict no longer counts: ${stale}`,
      countsText(mutation),
      whyNot,
      ...waivers.map(({ mutant, reason }) => `${mutant} is waived: ${reason}`),
    ].flatMap((note) => note || []),
    groups: Object.entries(groups).flatMap(([heading, edits]) =>
      edits.length > 0 ? { heading, edits } : [],
    ),
  };
}

function countsText(mutation: RecordedMutation): string | undefined {
  const { killed, survived, crashed, timedOut, unreached, invalid, waived, score, complete } = mutation;
  const others = Object.entries({ crashed, "timed out": timedOut, unreached, invalid, waived }).filter(
    ([, number]) => number > 0,
  );
  if (killed + survived + others.length === 0) return undefined;
  const counts = [["killed", killed], ["survived", survived], ...others];
  return (
    `Mutants: ${counts.map(([name, number]) => `${number} ${name}`).join(", ")}` +
    (score === undefined ? "" : `; score ${Math.floor(score)}%`) +
    (complete ? "" : "; not every mutant was tried")
  );
}

function falsifierEdit(falsifier: FalsifierResult, hasRung: boolean): PageEdit {
  const { why, also, raises, changes } = falsifier;
  const isBlunt = falsifier.status === "caught" && falsifier.blunt !== undefined;
  return {
    labels: [isBlunt ? "blunt" : falsifier.status, ...(hasRung && !isBlunt ? [EARNED] : [])],
    title: why,
    remarks: [
      resultText(falsifier),
      [
        `recorded at ${spanText(falsifier)}`,
        ...(raises ? [`raises ${raises}`] : []),
        ...(also.length > 0 ? [`also breaks ${also.join(", ")}`] : []),
      ].join(" · "),
    ],
    changes: changes.map((change) => ({
      span: spanText(change),
      diff: abridged([change.diff], LONGEST_DIFF),
    })),
  };
}

function resultText(falsifier: FalsifierResult): string {
  if (falsifier.status === "missed") return falsifier.message;
  if (falsifier.status === "inconclusive")
    return `${falsifier.cause.replaceAll("-", " ")}: ${falsifier.message}`;
  const { check, assertion, blunt } = falsifier;
  return `caught by ${check} at ${spanText(assertion)}${blunt === undefined ? "" : `, but blunt: ${blunt}`}`;
}

function survivorEdit(mutant: Mutant): PageEdit {
  return {
    labels: ["survived"],
    title: `${mutant.operator} · ${mutant.id}`,
    remarks: [],
    changes: [{ span: spanText(mutant), diff: abridged([mutant.diff], LONGEST_DIFF) }],
  };
}
