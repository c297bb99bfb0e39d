// One contract or check whole, for a terminal.
import type { Declaration } from "../../model/declaration.js";
import type { Mutant } from "../../model/mutation.js";
import type { CheckStatus, ContractStatus, Explanation, Provenance } from "../../model/status-report.js";
import { findingText } from "../audit/text.js";
import { detailLines } from "../run/text.js";
import { standingLines, unusableLines } from "../status/text.js";
import { asText, count, indented, type Paint, plain } from "../../formats/terminal.js";

const INDENT = "     ";

export function explainText(explanation: Explanation, paint: Paint): string {
  const { kind, gaps, unusableReceipts } = explanation;
  const contracts = explanation.contracts.map((contract) => contractLines(contract, paint));
  const checks = explanation.checks.map((check) => checkLines(check, paint));
  const sections = [
    ...(kind === "contract" ? [...contracts, ...checks] : [...checks, ...contracts]),
    ...explanation.contracts.map(mutationLines),
    gaps.flatMap((gap) => findingText("GAP", gap, paint)),
    unusableReceipts.flatMap((each) => unusableLines(each, paint)),
  ];
  return sections
    .filter((lines) => lines.length > 0)
    .map(asText)
    .join("\n");
}

function contractLines(contract: ContractStatus, paint: Paint): string[] {
  const blockers = contract.blockers.map((blocker) => `blocked: ${blocker}`);
  const [headline, ...rest] = standingLines(`contract ${contract.id}`, { ...contract, blockers }, "", paint);
  return [headline!, ...declarationLines(contract), ...rest];
}

function checkLines(check: CheckStatus, paint: Paint): string[] {
  const { id, state, last } = check;
  const headline = `check ${plain(id)}  ${paint(state === "passed" ? "green" : "yellow", state)}`;
  if (!last) return [headline, ...declarationLines(check)];
  const shared = last.isolation === "file" ? ", sharing its file's process" : "";
  return [
    headline,
    ...declarationLines(check),
    INDENT +
      plain(
        `last result: ${last.outcome}${last.reason && ` (${last.reason})`} in ${last.durationMs} ms${shared}`,
      ),
    ...provenanceLines(last),
    ...detailLines(last, new Map()),
  ];
}

function mutationLines({ id, mutation }: ContractStatus): string[] {
  if (!mutation) return [];
  const { verified, killed, crashed, timedOut, survived, unreached, invalid, waived, earnedBy, survivors } =
    mutation;
  const counts = `${killed} killed, ${crashed} crashed, ${timedOut} timed out, ${survived} survived, ${unreached} unreached, ${invalid} invalid, ${waived} waived`;
  const lines = [
    plain(`mutation of ${id}  ${verified ? "verified" : "not verified"}`),
    INDENT + counts + (mutation.complete ? "" : "; not every mutant was tried"),
    ...provenanceLines(mutation),
    ...(mutation.whyNot ? indented(mutation.whyNot, INDENT) : []),
  ];
  if (earnedBy) {
    const { check, assertion } = earnedBy;
    lines.push(
      ...mutantLines("earned by", earnedBy.mutant),
      INDENT + plain(`  noticed by ${check} at ${assertion.file}:${assertion.line}  ${assertion.source}`),
    );
  }
  return [
    ...lines,
    ...(survivors.length > 0 ? [`${INDENT}${count(survivors.length, "survivor")}:`] : []),
    ...survivors.flatMap((mutant) => mutantLines("survived", mutant)),
    ...mutation.waivers.map(({ mutant, reason }) => INDENT + plain(`waived ${mutant}: ${reason}`)),
  ];
}

function mutantLines(label: string, { id, file, line, operator, diff }: Mutant): string[] {
  return [INDENT + plain(`${label} ${file}:${line}  ${operator}  ${id}`), ...indented(diff, `${INDENT}  `)];
}

function declarationLines({ file, line, fields }: Declaration): string[] {
  const lines = [`${file}:${line}`, ...Object.entries(fields).map(([name, value]) => `${name}: ${value}`)];
  return lines.map((each) => INDENT + plain(each));
}

function provenanceLines({ receipt, recordedAt, stale }: Provenance): string[] {
  const lines = [`receipt ${receipt}, of ${recordedAt}`, ...(stale ? [`stale: ${stale}`] : [])];
  return lines.map((each) => INDENT + plain(each));
}
