// Finds the bracketed rungs that a text claims, and compares each with what was earned.
import { markerOf } from "../languages/index.js";
import { isBelow, lowestOf, type Rung } from "../model/rung.js";
import type { Claim, StatusReport } from "../model/reports/status.js";

// === CONTRACTS ===
// id: claim_above_evidence_fails
//   given: a README or source header that claims a bracketed rung above the evidence
//   then: status --claims exits 1 and names the line
//   class: evidence
// === END CONTRACTS ===

/** Editors turn hyphens into dashes, Markdown escapes brackets, and paragraphs wrap. */
const JOINT = String.raw`[\s\p{Pd}\u2212\u00AD_\\#/*>]{1,40}`;
const BRACKETED = new RegExp(
  String.raw`\[[\s*_\x60]{0,9}(?:(implemented${JOINT}prototype)|(test${JOINT}backed)|mutation${JOINT}verified)[\s*_\x60\\]{0,9}\]`,
  "giu",
);

type Earned = Pick<StatusReport, "rung" | "contracts" | "modules" | "modulesWithoutContracts">;

export function claimsIn(file: string, text: string, earned: Earned): Claim[] {
  const modules = new Map<string, Rung>([
    ...earned.modulesWithoutContracts.map((path) => [path, lowestOf([])] as const),
    ...earned.modules.map(({ file: path, rung }) => [path, rung] as const),
  ]);
  const contracts = new Map(earned.contracts.map(({ id, rung }) => [id, rung]));
  const whole: [string, Rung] = modules.has(file) ? [file, modules.get(file)!] : ["the project", earned.rung];
  const lines = text.replace(/\r\n?/g, "\n");
  let [line, counted, previousEnd] = [1, 0, 0];
  return [...lines.matchAll(BRACKETED)].map(({ 0: written, 1: prototype, 2: tested, index }) => {
    line += lines.slice(counted, index).split("\n").length - 1;
    const lead = lines.slice(previousEnd, index).split("\n").at(-1)!;
    [counted, previousEnd] = [index, index + written.length];
    const named = markerOf(file) ? [] : subjectsIn(lead, contracts, modules);
    const [subject, rung] = named.find(([, each]) => each === lowestOf(named.map(([, one]) => one))) ?? whole;
    const claimed: Rung = prototype ? "implemented-prototype" : tested ? "test-backed" : "mutation-verified";
    return { file, line, claimed, subject, earned: rung, ok: !isBelow(rung, claimed) };
  });
}

/** An id that is also an ordinary word counts only in backticks. */
function subjectsIn(
  lead: string,
  contracts: Map<string, Rung>,
  modules: Map<string, Rung>,
): [string, Rung][] {
  return [...lead.matchAll(/`([^`]+)`|[\p{L}\d_./\\-]*[\p{L}\d]/gu)].flatMap(([word, quoted]) => {
    const name = (quoted ?? word).replaceAll("\\_", "_").replace(/^\.\//, "");
    const rung = modules.get(name) ?? (quoted || name.includes("_") ? contracts.get(name) : undefined);
    return rung ? [[name, rung] as [string, Rung]] : [];
  });
}
