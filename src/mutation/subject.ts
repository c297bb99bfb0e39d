// One source file and its mutants, with the edited texts that mutation plants in its place.
import { createHash } from "node:crypto";
import { bySpan } from "../model/graph.js";
import type { Mutant } from "../model/mutation.js";
import { normalise } from "../parser/lines.js";
import { lineFinder } from "../parser/regions.js";
import { decode, type Decoded } from "../project/decode.js";
import { encode } from "../project/encode.js";
import { type Analysis, applyEdits, type Dialect, type Edit, insertion, type Site } from "./analysis.js";

const MOST_DIFF_LINES = 6;
const LONGEST_DIFF_LINE = 200;

export interface Candidate extends Site {
  mutant: Mutant;
  subject: Subject;
  /** Its place among its file's mutants. */
  index: number;
}

export function inSourceOrder(a: Candidate, b: Candidate): number {
  return bySpan(a.mutant, b.mutant) || a.index - b.index;
}

/** What stands in a file's place for one run. */
export interface Planting {
  file: string;
  text: string;
  bytes(): Buffer;
}

export class Subject {
  readonly candidates: Candidate[];

  /** A string is why the file cannot be mutated. */
  static async read(file: string, bytes: Buffer, dialect: Dialect): Promise<Subject | string> {
    const saved = decode(bytes);
    const text = normalise(saved.text);
    const analysis = await dialect.analyse(file, text);
    return typeof analysis === "string" ? analysis : new Subject(file, { ...saved, text }, analysis, dialect);
  }

  private constructor(
    readonly file: string,
    readonly saved: Decoded,
    readonly analysis: Analysis,
    readonly dialect: Dialect,
  ) {
    const lineAt = lineFinder(saved.text);
    const seen = new Map<string, number>();
    this.candidates = analysis.sites
      .toSorted((a, b) => a.start - b.start)
      .map((site, index) => ({
        ...site,
        index,
        subject: this,
        mutant: describe(site, file, saved.text, lineAt, seen),
      }));
  }

  mutated(site: Site): Planting {
    return this.#edited([spaced(site, this.saved.text)]);
  }

  probed(log: string, tag: number): Planting {
    const { opening, probes } = this.analysis;
    return this.#edited([insertion(opening, this.dialect.probeDefinition(log, tag)), ...probes]);
  }

  forcedToFail(): Planting {
    return this.#edited([insertion(this.analysis.opening, this.dialect.forcedFailure)]);
  }

  /** Other text, the same behaviour. */
  commented(): Planting {
    return this.#edited([insertion(this.saved.text.length, `\n${this.dialect.comment} msdmd\n`)]);
  }

  #edited(edits: Edit[]): Planting {
    const { encoding, hasBom } = this.saved;
    const text = applyEdits(this.saved.text, edits);
    return {
      file: this.file,
      text,
      bytes: () => encode((hasBom ? "\uFEFF" : "") + text, encoding) ?? Buffer.from(text),
    };
  }
}

/** `return(x)` must not become `returnundefined`, nor `a+-b` become `a--b`. */
function spaced({ start, end, replacement }: Edit, text: string): Edit {
  const gap = (left = "", right = ""): string => (/^(?:\w\w|\+\+|--)$/.test(left + right) ? " " : "");
  const whole = gap(text[start - 1], replacement[0]) + replacement + gap(replacement.at(-1), text[end]);
  return { start, end, replacement: whole };
}

function describe(
  site: Site,
  file: string,
  text: string,
  lineAt: (offset: number) => number,
  seen: Map<string, number>,
): Mutant {
  const { start, end, operator, scope } = site;
  const { replacement } = spaced(site, text);
  const lineStart = (offset: number): number => (offset === 0 ? 0 : text.lastIndexOf("\n", offset - 1) + 1);
  const lineEnd = text.indexOf("\n", end);
  const [head, tail] = [
    text.slice(lineStart(start), start),
    text.slice(end, lineEnd < 0 ? undefined : lineEnd),
  ];
  const original = text.slice(start, end);
  const identity = JSON.stringify([file, scope, operator, head.trim(), original.split("\n")[0], replacement]);
  const repeat = (seen.get(identity + tail.trim()) ?? 0) + 1;
  seen.set(identity + tail.trim(), repeat);
  const indent = /^\s*/.exec(head)![0].length;
  return {
    id: createHash("sha256").update(`${identity}${tail.trim()} ${repeat}`).digest("hex").slice(0, 12),
    file,
    line: lineAt(start),
    column: start - lineStart(start) + 1,
    endLine: lineAt(end),
    endColumn: end - lineStart(end) + 1,
    operator,
    replacement,
    diff: [
      ...side("-", head + original + tail, indent),
      ...side("+", head + replacement + tail, indent),
    ].join("\n"),
  };
}

function side(sign: string, text: string, indent: number): string[] {
  const lines = text.split("\n").map((line) => line.slice(Math.min(indent, /^\s*/.exec(line)![0].length)));
  const shown = lines.length > MOST_DIFF_LINES ? [...lines.slice(0, MOST_DIFF_LINES - 1), "…"] : lines;
  return shown.map(
    (line) => `${sign} ${line.length > LONGEST_DIFF_LINE ? `${line.slice(0, LONGEST_DIFF_LINE)}…` : line}`,
  );
}
