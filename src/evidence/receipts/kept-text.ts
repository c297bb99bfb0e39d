// Bounds the text that a receipt keeps of each result.
import type { ContractMutation, FalsifierResult } from "../../model/mutation.js";
import { type CheckResult, FREE_TEXT } from "../../model/reports/run.js";

const MOST_CHARACTERS = 16 * 1024;

/** What it is given has to be redacted already, since a cut may leave too little of a secret to be found. */
export function keptResult(result: CheckResult): CheckResult {
  const kept = { ...result };
  for (const field of FREE_TEXT) {
    if (result[field] !== undefined) kept[field] = shortened(result[field]);
  }
  return kept;
}

export function keptMutation(verdict: ContractMutation): ContractMutation {
  const { whyNot, falsifiers } = verdict;
  return {
    ...verdict,
    ...(whyNot !== undefined && { whyNot: shortened(whyNot) }),
    ...(falsifiers && { falsifiers: falsifiers.map(keptFalsifier) }),
  };
}

function keptFalsifier(result: FalsifierResult): FalsifierResult {
  if (result.status !== "caught") return { ...result, message: shortened(result.message) };
  return { ...result, assertion: { ...result.assertion, message: shortened(result.assertion.message) } };
}

function shortened(text: string): string {
  const dropped = text.length - MOST_CHARACTERS;
  if (dropped <= 0) return text;
  const head = MOST_CHARACTERS / 4;
  return `${text.slice(0, head)}\n[${dropped} characters dropped]\n${text.slice(head + dropped)}`;
}
