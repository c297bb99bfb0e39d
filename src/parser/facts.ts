// Reads one file's text into its declarations and its outline.
import type { Declaration } from "../model/declaration.js";
import { languageOf } from "../languages/index.js";
import type { Reading, Surroundings } from "../languages/reading.js";
import type { Role, SourceFacts, SourceProblem } from "../model/source.js";
import { readBlocks } from "./blocks.js";
import { fenceIn, lastPossibleFence } from "./fences.js";
import { type Line, normalise } from "./lines.js";
import { readerOf, sortedLines } from "./sorted-lines.js";

// === CONTRACTS ===
// id: saved_forms_read_alike
//   given: a file saved with other line ends, encodings, indentation or letter case, or with its block in a block comment or module docstring
//   then: it declares exactly what the clean file declares
//   class: correctness
//
// id: blocks_in_strings_are_data
//   given: a block inside a string or template literal
//   then: it declares nothing
//   class: correctness
// === END CONTRACTS ===

/** Without `surroundings`, the outline is what this text alone shows, under its runner's default settings. */
export async function readFacts(
  file: string,
  role: Role,
  saved: string,
  surroundings: Surroundings = {},
): Promise<SourceFacts> {
  const facts = noFacts(file, role);
  const text = normalise(saved);
  const language = languageOf(file)!;
  const { marker, reading: rules } = language;
  if (!/\S/.test(text) || rules.isHollow?.(file)) facts.hollow = true;
  if (hidesFenceInOtherWidth(text)) {
    facts.problems.push(unreadable("is partly in UTF-16, as appending with PowerShell's >> leaves a file"));
    return facts;
  }
  const lastFence = lastPossibleFence(text);
  const mayHoldTests = !!rules.tests && role !== "source" && (role !== "support" || rules.tests.inHelpers);
  if (lastFence < 0 && !mayHoldTests) return facts;

  try {
    const head = text.slice(0, text.indexOf("\n", lastFence) + 1 || text.length);
    const skimmed = mayHoldTests || /=\s*CHECK/i.test(head) ? undefined : rules.skim?.(head);
    const reading = skimmed ? undefined : (await readerOf(language))(text, file);
    const part = skimmed && endsBlock(head) && !text.includes("<<<<<<< ") ? head : text;
    const lines = lastFence < 0 ? [] : await sortedLines(part, marker, skimmed ?? reading!.regions());
    facts.contracts = declarations(lines, "CONTRACTS", facts);
    facts.checks = declarations(lines, "CHECKS", facts);
    for (const { fields } of facts.checks)
      if (fields["call"] && rules.normaliseCall) fields["call"] = rules.normaliseCall(fields["call"]);
    const hasChecks = facts.checks.length > 0;
    if (reading && (mayHoldTests || hasChecks))
      facts.outline = reading.outline({
        ...surroundings,
        hasChecks,
        isHelper: role === "support" && !hasChecks,
      });
    facts.problems.push(...syntaxProblems(reading?.fault, lines, facts));
  } catch (error) {
    if (!(error instanceof RangeError)) throw error;
    facts.problems.push(unreadable("is nested too deeply to read"));
  }
  return facts;
}

/** What other files may import from this one, in its language's own form. Null where that cannot be read. */
export async function readExports(file: string, saved: string): Promise<unknown> {
  const language = languageOf(file);
  try {
    return (language && (await readerOf(language))(normalise(saved), file).exports?.()) ?? null;
  } catch (error) {
    if (error instanceof RangeError) return null;
    throw error;
  }
}

export function noFacts(file: string, role: Role, ...problems: SourceProblem[]): SourceFacts {
  return { file, role, contracts: [], checks: [], problems };
}

export function unreadable(message: string, line = 1): SourceProblem {
  return {
    kind: "unreadable-file",
    line,
    message,
    remedy: 'repair the file, or list it under "exclude" in msdmd.json',
  };
}

/** Read at the wrong width, `==` has NULs in it, or is the one character U+3D3D. */
function hidesFenceInOtherWidth(text: string): boolean {
  const fence = /=== (?:CONTRACTS|CHECKS)/;
  if (text.includes("\0") && text.includes("=\0=\0=")) return /C\0(?:O\0N\0T\0R|H\0E\0C\0K)/.test(text);
  if (!text.includes("\u3D3D")) return false;
  const bytes = Buffer.from(text, "utf16le");
  return fence.test(bytes.toString("latin1")) || fence.test(bytes.swap16().toString("latin1"));
}

/** Then nothing below could change what the file declares. */
function endsBlock(head: string): boolean {
  return /=== END [A-Z_]+ ===\n$/.test(head.slice(-100));
}

function declarations(lines: Line[], block: string, facts: SourceFacts): Declaration[] {
  const { entries, problems } = readBlocks(lines, block);
  facts.problems = facts.problems.concat(problems);
  return entries.map(({ id, line, fields }) => ({ id, file: facts.file, line, fields }));
}

/** A syntax error matters where it could hide a test, or make a block look like part of a string. */
function syntaxProblems(fault: Reading["fault"], lines: Line[], facts: SourceFacts): SourceProblem[] {
  const conflict = lines.findIndex(({ kind, text }) => kind === "code" && text.startsWith("<<<<<<< "));
  if (conflict >= 0 && facts.contracts.length + facts.checks.length > 0) {
    if (facts.problems.some(({ message }) => message.includes("merge-conflict"))) return [];
    return [
      {
        kind: "malformed-block",
        line: conflict + 1,
        message: "has merge-conflict markers",
        remedy: "resolve the conflict",
      },
    ];
  }
  if (!fault) return [];
  const mayHideTests = facts.role === "test" || facts.checks.length > 0;
  const mayHideBlock = lines.some(({ kind, text }) => kind === "data" && fenceIn(text));
  return mayHideTests || mayHideBlock ? [unreadable(`has a syntax error: ${fault.message}`, fault.line)] : [];
}
