// Reads one file's text into its declarations and its outline.
import type { Declaration } from "../model/declaration.js";
import { languageNameOf, markerOf } from "../languages/index.js";
import type { Role, SourceFacts, SourceProblem } from "../model/source.js";
import { readBlocks } from "./blocks.js";
import { fenceIn, lastPossibleFence } from "./fences.js";
import { classifyLines, type Line, normalise } from "./lines.js";
import { otherOutline, otherRegions } from "../languages/other/lexer.js";
import { readPython } from "../languages/python/outline/read.js";
import type { Reader, Reading } from "./reading.js";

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

/** The compiler is loaded only once a file turns out to need it. */
export async function readFacts(file: string, role: Role, saved: string): Promise<SourceFacts> {
  const facts = noFacts(file, role);
  const text = normalise(saved);
  const language = languageNameOf(file);
  if (!/\S/.test(text) || /\.d\.[cm]?ts$/.test(file)) facts.hollow = true;
  if (hidesFenceInOtherWidth(text)) {
    facts.problems.push(unreadable("is partly in UTF-16, as appending with PowerShell's >> leaves a file"));
    return facts;
  }
  const lastFence = lastPossibleFence(text);
  const mayHoldTests =
    role !== "source" && language !== "other" && !(role === "support" && language === "python");
  if (lastFence < 0 && !mayHoldTests) return facts;

  const isPlain = language === "javascript" && !mayHoldTests && hasOnlyLineComments(text, lastFence);
  const reader =
    language === "javascript" && !isPlain
      ? (await import("../languages/javascript/outline/read.js")).readJavascript
      : readerWithoutCompiler(file);
  try {
    const head = isPlain || (language === "python" && !mayHoldTests) ? headOf(text, lastFence) : undefined;
    const ofHead = head === undefined ? undefined : reader(head, file);
    // A fault there means that the fence is inside a string or brackets, which end further down.
    const [part, reading] = ofHead && !ofHead.fault ? [head!, ofHead] : [text, reader(text, file)];
    const lines = lastFence < 0 ? [] : classifyLines(part, markerOf(file)!, reading.regions());
    facts.contracts = declarations(lines, "CONTRACTS", facts);
    facts.checks = declarations(lines, "CHECKS", facts);
    if (language === "python") facts.checks.forEach(normaliseCall);
    if (mayHoldTests || facts.checks.length > 0) facts.outline = reading.outline?.() ?? otherOutline(lines);
    facts.problems.push(...syntaxProblems(reading, lines, facts));
  } catch (error) {
    if (!(error instanceof RangeError)) throw error;
    facts.problems.push(unreadable("is nested too deeply to read"));
  }
  return facts;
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

export function readerWithoutCompiler(file: string): Reader {
  const language = languageNameOf(file);
  if (language === "python") return readPython;
  return (text) => ({
    regions: () => (language === "other" ? otherRegions(text, file, markerOf(file)!) : []),
  });
}

/** Read at the wrong width, `==` has NULs in it, or is the one character U+3D3D. */
function hidesFenceInOtherWidth(text: string): boolean {
  const fence = /=== (?:CONTRACTS|CHECKS)/;
  if (text.includes("\0") && text.includes("=\0=\0=")) return /C\0(?:O\0N\0T\0R|H\0E\0C\0K)/.test(text);
  if (!text.includes("\u3D3D")) return false;
  const bytes = Buffer.from(text, "utf16le");
  return fence.test(bytes.toString("latin1")) || fence.test(bytes.swap16().toString("latin1"));
}

/** Python takes `µ` and `μ`, or an accent composed and not, for the same name. */
function normaliseCall({ fields }: Declaration): void {
  if (fields["call"]) fields["call"] = fields["call"].normalize("NFKC");
}

/** A module's text down to its last END fence, where nothing below could change what it declares. */
function headOf(text: string, lastFence: number): string | undefined {
  const head = text.slice(0, text.indexOf("\n", lastFence) + 1);
  const isEnough =
    /=== END [A-Z_]+ ===\n$/.test(head.slice(-100)) && !/=\s*CHECK/i.test(head) && !text.includes("<<<<<<< ");
  return isEnough ? head : undefined;
}

/** True where nothing above the last fence could start a multi-line string or comment, and there are no CHECKS. */
function hasOnlyLineComments(text: string, lastFence: number): boolean {
  const head = text.slice(0, lastFence);
  return (
    !/=\s*CHECK/i.test(head) &&
    !head.split("\n").some((line) => /[`<\\]|\/\*/.test(line) && !line.trimStart().startsWith("//"))
  );
}

function declarations(lines: Line[], block: string, facts: SourceFacts): Declaration[] {
  const { entries, problems } = readBlocks(lines, block);
  facts.problems = facts.problems.concat(problems);
  return entries.map(({ id, line, fields }) => ({ id, file: facts.file, line, fields }));
}

/** A syntax error matters where it could hide a test, or make a block look like part of a string. */
function syntaxProblems({ fault }: Reading, lines: Line[], facts: SourceFacts): SourceProblem[] {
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
