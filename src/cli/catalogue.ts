/** Every command, with its summary. Each lives in commands/NAME.ts and is loaded only when it is asked for. */
export const CATALOGUE: Record<string, string> = {
  audit: "Reconcile CONTRACTS with CHECKS, executing nothing",
  run: "Audit, then execute the checks",
  plant: "Plant gaps in memory, to show that the audit notices them",
  status: "Name the rung that the evidence has earned",
  explain: "Show one contract or check whole",
  diff: "Compare two receipts",
  mutate: "Plant breakage, to show that the checks notice it",
  pretense: "Find and fuzz state-machine models",
  init: "Set up configuration, baseline, hook and CI",
  baseline: "Record today's gaps, so that only new ones fail",
  scaffold: "Write CHECKS entries for undeclared tests",
  report: "Write a self-contained HTML report",
  graph: "Print the graph as Mermaid",
  collect: "Write the convention's collection point",
};
