// What a SARIF viewer says about each kind of result: what it means, and what to do.
import type { GapKind, WarningKind } from "../../model/graph.js";
import type { CheckResult } from "../../model/reports/run.js";

type Text = [meaning: string, help: string];
type KnownRule = GapKind | WarningKind | "check-passed" | `check-${Exclude<CheckResult["reason"], "">}`;

const RULES: Record<string, Text> = {
  "unproven-contract": ["No check claims to prove this contract", "Name it in the proves field of a check."],
  "unknown-contract": ["A check claims a contract that does not exist", "Correct the id, or declare it."],
  "unresolved-call": ["A check's call names nothing that can be run", "Name a test in the same file."],
  "undeclared-check": ["A test has no CHECKS entry", "Declare it; msdmd scaffold writes the entry."],
  "missing-field": ["An entry lacks a required field", "Add the field."],
  "invalid-field": ["A field's value cannot be used", "Correct the value."],
  "duplicate-id": ["Two entries share an id", "Rename one of them."],
  "malformed-block": ["A block cannot be read as it stands", "Repair the fence or line that is named."],
  "unknown-requirement": ["A contract requires one that does not exist", "Correct the id, or declare it."],
  "requirement-cycle": ["Contracts require each other", "Remove one of the requirements."],
  "call-in-contract": ["A contract names a call", "Move the call to a CHECKS entry in a test file."],
  "unreadable-file": ["A source file cannot be read", "Repair it, or exclude it in msdmd.json."],
  "stale-falsifier": ["A falsifier no longer matches its file", "Run msdmd falsify --refresh, or edit it."],
  "malformed-falsifier": ["A file of falsifiers cannot be used", "Repair the line that is named."],
  "unread-field": ["Nothing reads this field", "Correct its name, or remove it."],
  "id-style": ["An id is not snake_case", "Rename it."],
  "contracts-in-test-file": ["A test file declares contracts", "Move them to the module that keeps them."],
  "unknown-value": ["A value is still hmmm", "Replace it once it is known."],
  "ignored-line": ["A line in a block belongs to no field", "Indent it deeper than the field it continues."],
  "no-outline": ["Calls in this language are not verified", "Put the check in a language that msdmd runs."],
  "check-passed": ["A check passed, but left something out", "Read its note, and run what was left out."],
  "check-assertion": ["An assertion failed in a check", "Mend the code, so that it keeps the contract."],
  "check-exception": ["A check threw an exception", "Mend the line that threw."],
  "check-load": ["A check's file or fixture did not load", "Mend the import or the set-up."],
  "check-timeout": ["A check ran past its timeout", "Find what it waits for, or raise its timeout."],
  "check-crash": ["A check's process ended abnormally", "Look for an early exit or an unsettled promise."],
  "check-requires": ["This host lacks what a check requires", "Provide it, and run the check again."],
  "check-returned-value": ["A check returned a value", "Assert, in place of returning."],
  "check-not-run": ["The test framework matched no test", "Make the call name a test that it collects."],
  "check-flaky": ["A check passed only on a retry", "Find what differs between attempts."],
  "check-unsupported": [
    "There is no runtime for a check's language",
    "Call it from a language that msdmd runs.",
  ],
  "check-skipped": ["A check was skipped, which proves nothing", "Run it, or waive the skip in msdmd.json."],
  "check-denied": ["A check was left out by --deny", "Run it where it may mutate that surface."],
  "check-deprecated": ["A check proves only deprecated contracts", "Remove it when they go."],
} satisfies Record<KnownRule, Text>;

export function ruleOf(id: string): object {
  const words = id.replaceAll("-", " ");
  const [meaning, help] = RULES[id] ?? [
    words.charAt(0).toUpperCase() + words.slice(1),
    "The result's message gives the cause and the remedy.",
  ];
  return {
    id,
    shortDescription: { text: meaning },
    fullDescription: { text: `${meaning}. ${help}` },
    help: { text: help },
  };
}
