// One contract or check whole, for a terminal.
import type { Declaration } from "../../model/declaration.js";
import { environmentText } from "../../model/environment.js";
import type { CheckStatus, ContractStatus, Explanation, Provenance } from "../../model/reports/status.js";
import { findingText } from "../../formats/text/audit.js";
import { falsifierLines, INDENT, mutantLines } from "../mutate/evidence-text.js";
import { detailLines } from "../../formats/text/run.js";
import { rungLines, unusableLines, versionsText } from "../status/text.js";
import { asText, count, indented, type Paint, plain } from "../../formats/terminal.js";

export function explainText(explanation: Explanation, paint: Paint): string {
  const { kind, gaps, unusableReceipts } = explanation;
  const contracts = explanation.contracts.map((contract) => contractLines(contract, paint));
  const checks = explanation.checks.map((check) => checkLines(check, paint));
  const sections = [
    ...(kind === "contract" ? [...contracts, ...checks] : [...checks, ...contracts]),
    ...explanation.contracts.map((contract) => mutationLines(contract, paint)),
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
  const [headline, ...rest] = rungLines(`contract ${contract.id}`, { ...contract, blockers }, "", paint);
  return [headline!, ...declarationLines(contract), ...rest];
}

function checkLines(check: CheckStatus, paint: Paint): string[] {
  const { id, state, last, environments = [], note } = check;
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
    ...environments.map((each) => INDENT + plain(`in ${environmentText(each)}: ${each.state}`)),
    ...(note && note !== last.message ? indented(note, INDENT) : []),
    ...provenanceLines(last),
    ...detailLines(last, new Map()),
  ];
}

function mutationLines({ id, mutation }: ContractStatus, paint: Paint): string[] {
  if (!mutation) return [];
  const { verified, falsifiers = [], survivors } = mutation;
  const { killed, crashed, timedOut, survived, unreached, invalid, waived } = mutation;
  const counts = `${killed} killed, ${crashed} crashed, ${timedOut} timed out, ${survived} survived, ${unreached} unreached, ${invalid} invalid, ${waived} waived`;
  const wasSearched = killed + crashed + timedOut + survived + unreached + invalid + waived > 0;
  return [
    plain(`mutation of ${id}  ${verified ? "verified" : "not verified"}`),
    ...(wasSearched ? [INDENT + counts + (mutation.complete ? "" : "; not every mutant was tried")] : []),
    ...provenanceLines(mutation),
    ...(mutation.whyNot ? indented(mutation.whyNot, INDENT) : []),
    ...falsifiers.flatMap((each) => falsifierLines(each, paint)),
    ...(survivors.length > 0 ? [`${INDENT}${count(survivors.length, "survivor")}:`] : []),
    ...survivors.flatMap((mutant) => mutantLines(mutant, "survived ", paint)),
    ...mutation.waivers.map(({ mutant, reason }) => INDENT + plain(`waived ${mutant}: ${reason}`)),
  ];
}

function declarationLines({ file, line, fields }: Declaration): string[] {
  const lines = [`${file}:${line}`, ...Object.entries(fields).map(([name, value]) => `${name}: ${value}`)];
  return lines.map((each) => INDENT + plain(each));
}

function provenanceLines({ receipt, recordedAt, versions, stale }: Provenance): string[] {
  const lines = [
    `receipt ${receipt}, of ${recordedAt}`,
    `recorded with ${versionsText([versions])}`,
    ...(stale ? [`stale: ${stale}`] : []),
  ];
  return lines.map((each) => INDENT + plain(each));
}
