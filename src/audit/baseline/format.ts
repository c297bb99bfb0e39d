// Reads and prints the baseline: `kind name… # reason`, one sorted line for each gap.
import { type Baseline, BASELINE_FILE, type BaselineEntry, type GapIdentity } from "../../model/baseline.js";
import type { GapKind } from "../../model/graph.js";
import { didYouMean } from "../../model/lists/nearest.js";
import { UsageError } from "../../model/usage-error.js";

const FORMAT = 1;
const VERSION_LINE = /^#\s*msdmd\s+baseline\W+format\s+(\d+)/i;
const CONFLICT_MARKER = /^(?:<{7}|={7}|>{7}|\|{7})(?: |$)/;
const WORD = /\s*(?:#(.*)|("(?:[^"\\]|\\.)*")(?![^\s#])|([^\s"#]+)(?![^\s#]))/sy;

/** What follows each kind on its line. */
const NAMES: Record<GapKind, string[]> = {
  "unproven-contract": ["CONTRACT"],
  "unknown-contract": ["CHECK", "CONTRACT"],
  "unresolved-call": ["CHECK"],
  "undeclared-check": ["FILE", "TEST"],
  "missing-field": ["ID", "FIELD"],
  "invalid-field": ["ID", "FIELD"],
  "duplicate-id": ["ID"],
  "malformed-block": ["FILE"],
  "unknown-requirement": ["CONTRACT", "REQUIRED"],
  "requirement-cycle": ["CONTRACT"],
  "call-in-contract": ["CONTRACT"],
  "unreadable-file": ["FILE"],
  "stale-falsifier": ["CONTRACT"],
  "malformed-falsifier": ["FILE"],
};

/** `merge` reads both sides of a merge conflict as one list. */
export function parseBaseline(text: string, conflicts: "refuse" | "merge"): Baseline {
  const baseline: Baseline = { ...emptyBaseline(), lineEnd: /\r\n?|\n/.exec(text)?.[0] ?? "\n" };
  let comments: string[] = [];
  // Ctrl-Z ends a file that DOS tools have copied.
  for (const [index, raw] of text
    .replace(/\u001A\s*$/, "")
    .split(/\r\n?|\n/)
    .entries()) {
    const [content, line] = [raw.trim(), index + 1];
    const version = VERSION_LINE.exec(content)?.[1];
    if (version !== undefined) {
      if (Number(version) !== FORMAT)
        throw fault(line, `is in format ${version}, and this msdmd reads format ${FORMAT}; upgrade msdmd`);
    } else if (content.startsWith("#"))
      (baseline.entries.length > 0 ? comments : baseline.heading).push(content);
    else if (CONFLICT_MARKER.test(content)) {
      if (conflicts === "refuse")
        throw fault(line, "has merge-conflict markers; `msdmd baseline --prune` resolves them");
    } else if (content !== "") {
      baseline.entries.push({ ...parseEntry(content, line), comments, line });
      comments = [];
    }
  }
  return { ...baseline, footing: comments };
}

export function emptyBaseline(): Baseline {
  return { heading: [], entries: [], footing: [], lineEnd: "\n" };
}

export function printBaseline({ heading, entries, footing, lineEnd }: Baseline): string {
  const sorted = entries
    .map((entry) => ({ entry, key: keyOf(entry) }))
    .sort((a, b) => Number(a.key > b.key) - Number(a.key < b.key));
  const lines = [
    `# msdmd baseline, format ${FORMAT}: gaps accepted for now. A line may end in "# reason".`,
    ...heading,
    ...sorted.flatMap(({ entry: { comments, reason }, key }) => [
      ...comments,
      reason ? `${key}  # ${reason}` : key,
    ]),
    ...footing,
  ];
  return lines.map((line) => line + lineEnd).join("");
}

/** An entry's line without its reason. Accents are composed, since file systems differ on that. */
export function keyOf({ kind, names }: GapIdentity): string {
  return [kind, ...names.map((name) => asWord(name.normalize()))].join(" ");
}

/** Which of a line's names may be the id of a contract, or of a check. */
export function idSlotsOf(kind: GapKind, of: "contract" | "check"): number[] {
  const labels = of === "check" ? ["ID", "CHECK"] : ["ID", "CONTRACT", "REQUIRED"];
  return NAMES[kind].flatMap((label, slot) => (labels.includes(label) ? slot : []));
}

/** Where the kind and each name stand in a line that parses. */
export function wordsOf(line: string): { start: number; end: number }[] {
  return [...line.matchAll(new RegExp(WORD.source, "dgsy"))].flatMap(({ indices }) => {
    const place = indices![2] ?? indices![3];
    return place ? { start: place[0], end: place[1] } : [];
  });
}

export function asWord(name: string): string {
  if (/^[^\s"#\p{C}]+$/u.test(name)) return name;
  const escaped = (character: string): string =>
    `\\u${character.charCodeAt(0).toString(16).padStart(4, "0")}`;
  return JSON.stringify(name).replace(/[\u007F-\u00A0\u2028-\u202E\u2066-\u2069\uFEFF]/g, escaped);
}

function parseEntry(content: string, line: number): Pick<BaselineEntry, "kind" | "names" | "reason"> {
  const words: string[] = [];
  let reason = "";
  for (WORD.lastIndex = 0; WORD.lastIndex < content.length;) {
    const match = WORD.exec(content);
    if (!match) throw fault(line, `has a stray or unclosed quote: ${excerpt(content)}`);
    if (match[1] === undefined) words.push(match[3] ?? unquoted(match[2]!, line));
    else reason = match[1].trim();
  }
  const [first = "", ...names] = words;
  const kind = first.toLowerCase() as GapKind;
  if (!Object.hasOwn(NAMES, kind)) {
    const remedy = didYouMean(kind, Object.keys(NAMES)) || '; a comment starts with "#"';
    throw fault(line, `starts with ${excerpt(first)}, which is no kind of gap${remedy}`);
  }
  if (names.length !== NAMES[kind].length) {
    throw fault(
      line,
      `must read "${kind} ${NAMES[kind].join(" ")}"; put a name that has spaces in straight double quotes, and a reason after "#"`,
    );
  }
  return { kind, names, reason };
}

function unquoted(word: string, line: number): string {
  try {
    return JSON.parse(word) as string;
  } catch {
    throw fault(line, `has a quoted name that is not a JSON string: ${excerpt(word)}`);
  }
}

function excerpt(text: string): string {
  return asWord(text.slice(0, 80));
}

function fault(line: number, what: string): UsageError {
  return new UsageError(`${BASELINE_FILE}:${line} ${what}`);
}
