// The search: whether a promise, a check or a gap holds the words that were typed.
import { regexLiteral } from "../../../../model/regex-literal.js";
import type { PageCheck, PageContract, PageGap } from "../data.js";
import { report } from "../report.js";

export interface TextSearch {
  findsContract(contract: PageContract): boolean;
  findsCheck(index: number): boolean;
  findsGap(index: number): boolean;
}

type Searchable = PageContract | PageCheck | PageGap;

const foldedTexts = new Map<Searchable, string>();

export function textSearch(typed: string): TextSearch {
  const words = folded(typed).split(/\s+/).filter(Boolean).map(patternOf);
  const finds = (parts: () => Searchable[]): boolean =>
    words.every((word) => parts().some((part) => word.test(textOf(part))));
  return {
    findsContract: (contract) =>
      finds(() => [
        contract,
        ...contract.checks.map((index) => report.checks[index]!),
        ...contract.gaps.map((index) => report.gaps[index]!),
      ]),
    findsCheck: (index) => finds(() => [report.checks[index]!]),
    findsGap: (index) => finds(() => [report.gaps[index]!]),
  };
}

/** `cart.ts:4` means that line, and not line 42. */
function patternOf(word: string): RegExp {
  return new RegExp(regexLiteral(word) + (/:\d+$/.test(word) ? "(?!\\d)" : ""));
}

function textOf(part: Searchable): string {
  if (!foldedTexts.has(part)) foldedTexts.set(part, folded(stringsOf(part).join("\n")));
  return foldedTexts.get(part)!;
}

function stringsOf(part: Searchable): string[] {
  if ("remedy" in part) return [part.baselined ? "gap in the baseline" : "gap", part.message, part.span];
  if ("call" in part)
    return [
      part.id,
      part.state.replace("-", " "),
      part.trouble ?? "",
      part.span,
      part.call,
      part.details,
      ...part.environments.map(({ text }) => text),
    ];
  const { id, file, line, rung, troubles, fields, mutation } = part;
  const edits = (mutation?.groups ?? []).flatMap((group) => group.edits);
  return [
    id,
    `${file}:${line}`,
    rung,
    ...troubles,
    ...Object.values(fields),
    ...(mutation?.notes ?? []),
    ...edits.flatMap(({ labels, title, remarks, changes }) => [
      ...labels,
      title,
      ...remarks,
      ...changes.flatMap(Object.values),
    ]),
  ];
}

/** Without case or accents. */
function folded(text: string): string {
  return text
    .normalize("NFD")
    .replace(/[\u0300-\u036F]/g, "")
    .toLowerCase();
}
