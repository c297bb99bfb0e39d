// Audits texts in this process, straight from src/, so that `msdmd mutate` can reach the audit's code.
import { reconcile } from "../../src/audit/reconcile.js";
import { readFacts } from "../../src/parser/facts.js";

export async function graphOf(files: Record<string, string>, undeclared: "all" | "declaring-files" = "all") {
  const roleOf = (file: string) =>
    file.startsWith("harness/") ? "harness" : file.startsWith("tests/") ? "test" : "source";
  const sources = await Promise.all(
    Object.entries(files).map(([file, text]) => readFacts(file, roleOf(file), text)),
  );
  return reconcile(sources, { undeclared });
}

export function brief(findings: { kind: string; id: string; line: number }[]) {
  return findings.map(({ kind, id, line }) => `${kind} ${id}:${line}`);
}
