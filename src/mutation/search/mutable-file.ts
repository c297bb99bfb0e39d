// One source file and its mutants, with the edited texts that the search plants in its place.
import { createHash } from "node:crypto";
import {
  insertion,
  type MutantAnalysis,
  type MutantReader,
  type MutantSite,
  type SourceEdit,
} from "../../languages/mutating.js";
import { bySpan } from "../../model/graph.js";
import type { Mutant } from "../../model/mutation.js";
import { normalise } from "../../parser/lines.js";
import { lineFinder } from "../../parser/regions.js";
import { decode, type Decoded } from "../../project/decode.js";
import { encode } from "../../project/encode.js";
import { around, applyEdits, diffSide, type EditedFile, indentOf, lineStart } from "../text-edits.js";

export interface Candidate extends MutantSite {
  mutant: Mutant;
  module: MutableFile;
  /** Its place among its file's mutants. */
  index: number;
}

export function inSourceOrder(a: Candidate, b: Candidate): number {
  return bySpan(a.mutant, b.mutant) || a.index - b.index;
}

export class MutableFile {
  readonly candidates: Candidate[];

  /** A string is why the file cannot be mutated. */
  static async read(file: string, bytes: Buffer, reader: MutantReader): Promise<MutableFile | string> {
    const saved = decode(bytes);
    const text = normalise(saved.text);
    const analysis = await reader.analyse(file, text);
    return typeof analysis === "string"
      ? analysis
      : new MutableFile(file, { ...saved, text }, analysis, reader);
  }

  private constructor(
    readonly file: string,
    readonly saved: Decoded,
    readonly analysis: MutantAnalysis,
    readonly reader: MutantReader,
  ) {
    const lineAt = lineFinder(saved.text);
    const seen = new Map<string, number>();
    this.candidates = analysis.sites
      .toSorted((a, b) => a.start - b.start)
      .map((site, index) => ({
        ...site,
        index,
        module: this,
        mutant: describe(site, file, saved.text, lineAt, seen),
      }));
  }

  mutated(site: MutantSite): EditedFile {
    return this.#edited([spaced(site, this.saved.text)]);
  }

  probed(log: string, tag: number): EditedFile {
    const { opening, probes } = this.analysis;
    return this.#edited([insertion(opening, this.reader.probeDefinition(log, tag)), ...probes]);
  }

  forcedToFail(): EditedFile {
    return this.#edited([insertion(this.analysis.opening, this.reader.forcedFailure)]);
  }

  #edited(edits: SourceEdit[]): EditedFile {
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
export function spaced({ start, end, replacement }: SourceEdit, text: string): SourceEdit {
  const gap = (left = "", right = ""): string => (/^(?:\w\w|\+\+|--)$/.test(left + right) ? " " : "");
  const whole = gap(text[start - 1], replacement[0]) + replacement + gap(replacement.at(-1), text[end]);
  return { start, end, replacement: whole };
}

function describe(
  site: MutantSite,
  file: string,
  text: string,
  lineAt: (offset: number) => number,
  seen: Map<string, number>,
): Mutant {
  const { start, end, operator, scope } = site;
  const { replacement } = spaced(site, text);
  const { head, tail } = around(text, site);
  const original = text.slice(start, end);
  const identity = JSON.stringify([file, scope, operator, head.trim(), original.split("\n")[0], replacement]);
  const repeat = (seen.get(identity + tail.trim()) ?? 0) + 1;
  seen.set(identity + tail.trim(), repeat);
  const indent = indentOf(head).length;
  return {
    id: createHash("sha256").update(`${identity}${tail.trim()} ${repeat}`).digest("hex").slice(0, 12),
    file,
    line: lineAt(start),
    column: start - lineStart(text, start) + 1,
    endLine: lineAt(end),
    endColumn: end - lineStart(text, end) + 1,
    operator,
    replacement,
    diff: [
      ...diffSide("-", (head + original + tail).split("\n"), indent),
      ...diffSide("+", (head + replacement + tail).split("\n"), indent),
    ].join("\n"),
  };
}
