// Reconciles what the files promise with the checks that they declare.
import type { Config } from "../model/config.js";
import { type Declaration, isDeprecated, isUnknown, provenBy } from "../model/declaration.js";
import { bySpan, type EvidenceGraph, type Gap } from "../model/graph.js";
import { languageOf } from "../languages/index.js";
import { nearest } from "../model/lists/nearest.js";
import type { SourceFacts } from "../model/source.js";
import { movedTests } from "./calls/moved.js";
import { judgeFields } from "./fields.js";
import { finding } from "./finding.js";
import { requirementGaps } from "./requirements.js";
import { checksIn, undeclaredGap } from "./file-checks.js";
import { sharedSuites } from "./shared-suites.js";

// === CONTRACTS ===
// id: unclaimed_contract_is_a_gap
//   given: a live contract that no check claims to prove
//   then: the audit reports an unproven-contract gap; a deprecated contract needs no check
//   class: evidence
//
// id: phantom_claim_is_a_gap
//   given: a check that claims a contract which does not exist
//   then: the audit reports an unknown-contract gap and suggests the nearest id
//   class: evidence
//
// id: undeclared_test_is_a_gap
//   given: an executable check that no CHECKS entry resolves to
//   then: the audit reports an undeclared-check gap, unless configuration excuses it, and then counts it
//   class: evidence
// === END CONTRACTS ===

/** Each suggestion compares against every id, so a mass rename would otherwise take quadratic time. */
const MOST_SUGGESTIONS = 200;

export function reconcile(sources: SourceFacts[], policy: Pick<Config, "undeclared">): EvidenceGraph {
  const graph: EvidenceGraph = {
    contracts: [],
    checks: [],
    gaps: [],
    warnings: [],
    modulesWithoutContracts: [],
    excusedTests: { harness: 0, undeclared: 0 },
  };
  const isShared = sharedSuites(sources);
  for (const facts of sources.toSorted((a, b) => (a.file < b.file ? -1 : 1))) {
    addDeclarations(graph, facts);
    if (!facts.outline) continue;
    const undeclared = checksIn(facts).tests.filter((test) => !test.isDeclared && !isShared(facts, test));
    const isExcused =
      policy.undeclared === "none" || (policy.undeclared === "declaring-files" && facts.checks.length === 0);
    if (facts.role === "harness") graph.excusedTests.harness += undeclared.length;
    else if (isExcused) graph.excusedTests.undeclared += undeclared.length;
    else for (const test of undeclared) graph.gaps.push(undeclaredGap(facts, test));
  }

  graph.gaps = withMovedTests(graph, sources);
  const ids = new Set(graph.contracts.map(({ id }) => id));
  let suggestions = 0;
  const remedyFor = (unknownId: string): string => {
    if (isUnknown(unknownId)) return "name the contract, or declare one beside the code that keeps it";
    if (/\s/.test(unknownId)) return "separate ids with commas";
    const suggestion = suggestions++ < MOST_SUGGESTIONS ? nearest(unknownId, ids) : undefined;
    return suggestion ? `did you mean ${suggestion}?` : "declare it in a CONTRACTS block, or correct the id";
  };
  graph.gaps = graph.gaps.concat(
    claimGaps(graph, ids, remedyFor),
    duplicateGaps(graph),
    requirementGaps(graph.contracts, remedyFor),
  );
  graph.gaps.sort(bySpan);
  graph.warnings.sort(bySpan);
  return graph;
}

function withMovedTests({ gaps, checks }: EvidenceGraph, sources: SourceFacts[]): Gap[] {
  if (!gaps.some(({ kind }) => kind === "unresolved-call")) return gaps;
  const remedyFor = movedTests(
    sources.flatMap((facts) => (facts.outline ? { file: facts.file, ...checksIn(facts) } : [])),
  );
  const unresolved = new Map(
    checks.filter(({ target }) => !target).map((each) => [`${each.line} ${each.file}`, each]),
  );
  return gaps.map((gap) => {
    const isMissing = gap.kind === "unresolved-call" && gap.message.endsWith(" in this file");
    const moved = isMissing && remedyFor(unresolved.get(`${gap.line} ${gap.file}`)!);
    return moved ? { ...gap, remedy: `${moved}; else ${gap.remedy}` } : gap;
  });
}

function addDeclarations(graph: EvidenceGraph, facts: SourceFacts): void {
  const { file, role, contracts, problems } = facts;
  for (const { kind, line, message, remedy } of problems) {
    if (kind === "ignored-line")
      graph.warnings.push(finding(kind, { id: file, file, line }, message, remedy));
    else graph.gaps.push(finding(kind, { id: file, file, line }, message, remedy));
  }
  for (const contract of contracts) {
    graph.contracts.push(contract);
    judgeFields(contract, "CONTRACTS", graph);
    if (role !== "source") {
      graph.warnings.push(
        finding(
          "contracts-in-test-file",
          contract,
          "is declared in a test file",
          "move it to the module that keeps the promise",
        ),
      );
    }
  }
  if (role === "source" && contracts.length + facts.checks.length === 0 && !facts.hollow)
    graph.modulesWithoutContracts.push(file);
  if (!facts.outline) return;

  const { checks, unresolved } = checksIn(facts);
  for (const check of checks) {
    graph.checks.push(check);
    judgeFields(check, "CHECKS", graph);
  }
  if (checks[0] && !languageOf(file)?.reading.tests) {
    const what = "is in a language that msdmd can neither run nor search for undeclared tests";
    graph.warnings.push(
      finding(
        "no-outline",
        { ...checks[0], id: file },
        what,
        "prove the contract with a test in a language that msdmd runs",
      ),
    );
  }
  for (const gap of unresolved) graph.gaps.push(gap);
}

function claimGaps(
  { contracts, checks }: EvidenceGraph,
  ids: Set<string>,
  remedyFor: (id: string) => string,
): Gap[] {
  const gaps: Gap[] = [];
  const claimed = new Set<string>();
  for (const check of checks) {
    for (const id of provenBy(check)) {
      if (ids.has(id) && !isUnknown(id)) claimed.add(id);
      else gaps.push(finding("unknown-contract", check, `claims unknown contract: ${id}`, remedyFor(id), id));
    }
  }
  for (const contract of contracts) {
    if (claimed.has(contract.id) || isDeprecated(contract)) continue;
    const remedy = `add a CHECKS entry with "proves: ${contract.id}" beside the test that proves it`;
    gaps.push(finding("unproven-contract", contract, " has no CHECKS entry claiming to prove it", remedy));
  }
  return gaps;
}

function duplicateGaps({ contracts, checks }: EvidenceGraph): Gap[] {
  const firsts = new Map<string, Declaration>();
  const gaps: Gap[] = [];
  for (const entry of contracts.concat(checks)) {
    const first = firsts.get(entry.id);
    if (first)
      gaps.push(
        finding(
          "duplicate-id",
          entry,
          `is already declared at ${first.file}:${first.line}`,
          "give each its own id",
        ),
      );
    else firsts.set(entry.id, entry);
  }
  return gaps;
}
