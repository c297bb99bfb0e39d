// Describes the id under the cursor: the promise, its rung, what blocks the next, and the last failure.
import type { Hover } from "vscode-languageserver/node";
import { indented } from "../../formats/terminal.js";
import { type Declaration, provenBy } from "../../model/declaration.js";
import { environmentText } from "../../model/environment.js";
import type { CheckStatus, ContractStatus, StatusReport } from "../../model/reports/status.js";
import { type Cursor, mentionAt } from "./cursor.js";
import type { Workspace } from "./workspace.js";

const MOST_LISTED = 5;
const MOST_FAILURE_LINES = 12;

export async function hover(workspace: Workspace, cursor: Cursor): Promise<Hover | null> {
  const mention = mentionAt(cursor);
  if (!mention) return null;
  const { contracts, checks } = cursor.project.graph;
  const named = ({ id }: Declaration): boolean => id === mention.id;
  const [contract, check] = [contracts.find(named), checks.find(named)];
  if (!contract && !check) return null;
  const status = await workspace.status();
  const sections = contract
    ? [contractLines(contract, status)]
    : [
        checkLines(check!, status?.checks.find(named)),
        ...contracts
          .filter(({ id }) => provenBy(check!).includes(id))
          .map((each) => contractLines(each, status)),
      ];
  if (workspace.hasUnsavedText()) sections.push(["Rungs and results are those of the saved files."]);
  // In a fence that is longer than any inside it, the project's text cannot become a link or an image.
  const text = sections.map((lines) => lines.flatMap((line) => indented(line, "")).join("\n")).join("\n\n");
  const fence = "`".repeat(Math.max(2, ...(text.match(/`+/g) ?? []).map(({ length }) => length)) + 1);
  return { range: mention.range, contents: { kind: "markdown", value: `${fence}text\n${text}\n${fence}` } };
}

/** A rung is shown only beside the words that earned it. */
export function rungLabel(edited: Declaration, saved: ContractStatus | undefined): string {
  if (!saved || JSON.stringify(saved.fields) !== JSON.stringify(edited.fields))
    return "no rung until it is saved";
  if (saved.deprecated) return "deprecated";
  return `[${saved.rung}]`;
}

function contractLines(contract: Declaration, status: StatusReport | undefined): string[] {
  const { id, fields } = contract;
  const saved = status?.contracts.find((each) => each.id === id);
  const more = (saved?.blockers.length ?? 0) - MOST_LISTED;
  const failed = saved?.witnesses.find(({ last }) => last?.outcome === "FAIL" || last?.outcome === "ERROR");
  return [
    `contract ${id}  ${rungLabel(contract, saved)}`,
    `given: ${fields["given"] ?? ""}`,
    `then: ${fields["then"] ?? ""}`,
    ...(saved?.blockers.slice(0, MOST_LISTED).map((blocker) => `blocked: ${blocker}`) ?? []),
    ...(more > 0 ? [`and ${more} more`] : []),
    ...(
      saved?.witnesses.flatMap((each) => (each.note ? `note, of ${each.id}: ${each.note}` : [])) ?? []
    ).slice(0, MOST_LISTED),
    ...failureLines(failed),
  ];
}

function checkLines({ id, fields }: Declaration, saved: CheckStatus | undefined): string[] {
  return [
    `check ${id}  ${saved?.state ?? "not saved"}`,
    `call: ${fields["call"] ?? ""}`,
    ...(saved?.environments ?? []).map((each) => `${each.state} in ${environmentText(each)}`),
    ...(saved?.note ? [`note: ${saved.note}`] : []),
  ];
}

function failureLines(check: CheckStatus | undefined): string[] {
  if (!check?.last) return [];
  const { message, expected, actual, frames, stale } = check.last;
  const firstLines = (text: string): string => text.split("\n", MOST_FAILURE_LINES).join("\n").slice(0, 1500);
  return [
    `last failure, of ${check.id}${stale ? ` (stale, since ${stale})` : ""}: ${firstLines(message)}`,
    ...(expected === undefined ? [] : [`expected: ${firstLines(expected)}`]),
    ...(actual === undefined ? [] : [`actual: ${firstLines(actual)}`]),
    ...(frames?.[0] ? [`at ${frames[0].file}:${frames[0].line}`] : []),
  ];
}
