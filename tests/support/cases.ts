// Runs a table of small test files, one check each, in a single `msdmd run`.
import { checks, contracts } from "./blocks.js";
import { Project } from "./project.js";

/** The expected "OUTCOME reason", the file's code, and what the check calls if not `check` (JavaScript) or `test_it` (Python). */
export type Cases = Record<string, [expected: string, code: string, call?: string]>;

export function projectOf(extension: string, cases: Cases, fields: Record<string, string | number> = {}) {
  const isPython = extension === "py";
  const files = Object.entries(cases).map(([id, [, code, call = isPython ? "test_it" : "check"]]) => [
    isPython ? `tests/test_${id}.py` : `tests/${id}.test.${extension}`,
    checks(isPython ? "#" : "//", { id, call: `self::${call}`, ...fields }) + code + "\n",
  ]);
  return new Project({ "src/promise.js": contracts("//", "promise"), ...Object.fromEntries(files) });
}

export function expectedOf(cases: Cases) {
  return Object.fromEntries(Object.entries(cases).map(([id, [expected]]) => [id, expected]));
}

export function outcomesOf(report: { results: { id: string; outcome: string; reason: string }[] }) {
  return Object.fromEntries(
    report.results.map(({ id, outcome, reason }) => [id, `${outcome} ${reason}`.trim()]),
  );
}

export function resultFor(report: { results: any[] }, id: string) {
  return report.results.find((result) => result.id === id);
}
