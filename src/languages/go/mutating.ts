// What falsifiers need to know of Go. msdmd generates no mutants for it.
import type { MutatingRules } from "../mutating.js";

export const mutating: MutatingRules = {
  vocabulary: {
    absentValue: /^(?:nil|<nil>)$/,
    crashDump: /^goroutine \d+ \[running\]/m,
    anyReturn: /\breturn\b/,
    emptyReturn: /\breturn(?: (?:nil|"")(?:, nil)*)?\s*(?:$|[;}])/m,
    throwing: /\bpanic\b/,
  },
  testSettingsIn: (file, text) => (/(?:^|\/)testdata\//.test(file) ? text : undefined),
};
