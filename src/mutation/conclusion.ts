// Sums up an inquiry: the counts, whether the contract is verified, and if not, why.
import { countStatuses } from "./report.js";
import type { ContractMutation } from "../model/mutation.js";
import type { Inquiry } from "./inquiry.js";
import { inSourceOrder } from "./subject.js";

export function conclusionOf(inquiry: Inquiry, minScore: number): ContractMutation {
  const { contract, witnesses, subjects, policy, obstacle } = inquiry;
  const findings = inquiry.findings.toSorted((a, b) => inSourceOrder(a.candidate, b.candidate));
  const counts = countStatuses(findings.map(({ status }) => status));
  const mutantsThat = (wanted: string): ContractMutation["survivors"] =>
    findings.flatMap(({ status, candidate }) => (status === wanted ? candidate.mutant : []));
  const flaky = witnesses.find(({ isFlaky }) => isFlaky);
  const earnedBy = flaky ? undefined : inquiry.earnedBy;
  const complete = inquiry.isComplete && !obstacle;
  const judged = counts.killed + counts.survived;
  const score = complete && judged > 0 ? Math.floor((counts.killed * 1000) / judged) / 10 : undefined;

  let whyNot = obstacle;
  if (flaky)
    whyNot = `${flaky.check.id} gave two different results for the same code, so its failures show nothing; make it deterministic`;
  else if (!earnedBy) whyNot ??= whyNotEarned(inquiry);
  else if (minScore > 0 && (score ?? 0) < minScore)
    whyNot = `its checks kill ${score}% of the mutants that they run, and "mutation.minScore" is ${minScore}; assert what the survivors change, or waive those that change nothing`;
  return {
    id: contract.id,
    file: contract.file,
    verified: whyNot === undefined,
    ...(earnedBy && { earnedBy }),
    ...(whyNot !== undefined && { whyNot }),
    complete,
    ...(score !== undefined && { score }),
    ...counts,
    checks: witnesses.map(({ check }) => check.id),
    files: subjects.map(({ file }) => file),
    survivors: mutantsThat("survived"),
    waivers: mutantsThat("waived").map(({ id }) => ({ mutant: id, reason: policy.waivers[id]! })),
  };
}

function whyNotEarned({ findings }: Inquiry): string {
  const kills = findings.flatMap((finding) => finding.kills.map(({ verdict }) => verdict));
  const { survived, crashed, timedOut, waived } = countStatuses(findings.map(({ status }) => status));
  const presence = kills.find(({ flaw }) => flaw === "presence");
  const remedy = "assert the value that the contract promises";
  if (presence) {
    const { file, line, source } = presence.assertion;
    return `its checks ask only that some result came back (${file}:${line}: ${source}); ${remedy}`;
  }
  if (kills.some(({ flaw }) => !flaw)) return "a kill did not repeat in a fresh process; run mutate again";
  if (kills.length > 0)
    return survived > 0
      ? `its checks notice only mutants after which nothing comes back; ${remedy}`
      : "its checks notice mutants after which nothing comes back, and run no code in which msdmd can plant another kind";
  if (crashed + timedOut > 0)
    return `no assertion in its checks notices any mutant, and a crash or timeout earns nothing; ${remedy}`;
  if (survived > 0) return `its checks pass with every mutant that they run; ${remedy}`;
  return waived > 0
    ? "every mutant that its checks run is waived"
    : "its checks run no code that can be mutated; call the code that keeps the promise";
}
