// The result of mutation in mutation-testing-report-schema, which the viewers of Stryker's family open.
import { groupBy } from "../../model/lists/group-by.js";
import { languageOf } from "../../languages/index.js";
import type { MutantResult, MutationReport } from "../../mutation/report.js";
import type { MutantStatus } from "../../model/mutation.js";
import { VERSION } from "../../model/version.js";

/** A crash is no `Killed`, which viewers would count in the checks' favour. */
const STATUSES: Record<MutantStatus, string> = {
  killed: "Killed",
  crashed: "RuntimeError",
  "timed-out": "Timeout",
  survived: "Survived",
  unreached: "NoCoverage",
  invalid: "CompileError",
  waived: "Ignored",
};

export interface ElementsContext {
  /** The text of each file that has mutants, with \n line ends. */
  sources: Map<string, string>;
  checks: { id: string; file: string; line: number }[];
}

export function mutationElements(
  { mutants, contracts }: Pick<MutationReport, "mutants" | "contracts">,
  { sources, checks }: ElementsContext,
): object {
  const ran = new Set(contracts.flatMap((contract) => contract.checks));
  const files = [...groupBy(mutants, ({ file }) => file)].map(([file, own]) => [
    file,
    {
      language: languageOf(file)?.mutating?.highlightedAs?.(file) ?? languageOf(file)?.name,
      source: sources.get(file),
      mutants: own.map(elementOf),
    },
  ]);
  const testFiles = [...groupBy(checks, ({ id, file }) => (ran.has(id) ? file : undefined))].map(
    ([file, own]) => [
      file,
      { tests: own.map(({ id, line }) => ({ id, name: id, location: { start: { line, column: 1 } } })) },
    ],
  );
  return {
    schemaVersion: "2",
    // The schema demands thresholds, which only colour the viewer's bars. These are its usual ones.
    thresholds: { high: 80, low: 60 },
    framework: { name: "msdmd", version: VERSION },
    files: Object.fromEntries(files),
    testFiles: Object.fromEntries(testFiles),
  };
}

function elementOf(mutant: MutantResult): object {
  const { id, operator, replacement, line, column, endLine, endColumn, status, killedBy, waiver } = mutant;
  const verdicts = Object.entries(mutant.contracts).map(([contract, each]) => `${contract}: ${each}`);
  return {
    id,
    mutatorName: operator,
    replacement,
    location: { start: { line, column }, end: { line: endLine, column: endColumn } },
    status: STATUSES[status],
    statusReason: waiver ?? verdicts.join("\n"),
    killedBy,
  };
}
