// Bounds the text that a receipt keeps of each result.
import type { ContractMutation, FalsifierResult } from "../../model/mutation.js";
import { type CheckResult, FREE_TEXT } from "../../model/reports/run.js";
import type { Redact } from "../secrets.js";

const MOST_CHARACTERS = 16 * 1024;

/** The result has to be redacted already: half a secret would not be recognised. */
export function keptResult(result: CheckResult): CheckResult {
  const kept = { ...result };
  for (const field of FREE_TEXT) {
    if (result[field] !== undefined) kept[field] = shortened(result[field]);
  }
  return kept;
}

export function keptMutation(verdict: ContractMutation, redact: Redact): ContractMutation {
  const { whyNot, falsifiers } = verdict;
  const kept = (text: string): string => shortened(redact(text));
  return {
    ...verdict,
    ...(whyNot !== undefined && { whyNot: kept(whyNot) }),
    ...(falsifiers && { falsifiers: falsifiers.map((result) => keptFalsifier(result, kept)) }),
  };
}

function keptFalsifier(result: FalsifierResult, kept: Redact): FalsifierResult {
  if (result.status !== "caught") return { ...result, message: kept(result.message) };
  return { ...result, assertion: { ...result.assertion, message: kept(result.assertion.message) } };
}

function shortened(text: string): string {
  const dropped = text.length - MOST_CHARACTERS;
  if (dropped <= 0) return text;
  const head = MOST_CHARACTERS / 4;
  return `${text.slice(0, head)}\n[${dropped} characters dropped]\n${text.slice(head + dropped)}`;
}
