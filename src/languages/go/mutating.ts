// What falsifiers need to know of Go. msdmd generates no mutants for it.
import type { MutatingRules } from "../mutating.js";

const NEVER = /(?!)/;

export const mutating: MutatingRules = {
  vocabulary: {
    absentValue: /^(?:nil|<nil>)$/,
    sawFalse: /\bfalse\b/,
    showsValue: /\bgot\b/,
    crashDump: /^goroutine \d+ \[running\]/m,
    empty: /^(?:nil|"")$/,
    size: /^len\(/,
    type: NEVER,
    existence: NEVER,
    notANumber: /^math\.IsNaN\(/,
    anyReturn: /\breturn\b/,
    emptyReturn: /\breturn(?: (?:nil|"")(?:, nil)*)?\s*(?:$|[;}])/m,
    throwing: /\bpanic\b/,
    slips: /^runtime\.Error$/,
  },
  testSettingsIn: (file, text) => (/(?:^|\/)testdata\//.test(file) ? text : undefined),
};
