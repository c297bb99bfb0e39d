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
import { lineFinder } from "../../parser/regions.js";
import { commentFor } from "../comment-edit.js";
import { around, diffSide, type EditedFile, indentOf, lineStart } from "../text-edits.js";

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

  constructor(
    readonly file: string,
    readonly text: string,
    readonly analysis: MutantAnalysis,
    readonly reader: MutantReader,
    readonly edited: (edits: SourceEdit[]) => EditedFile,
  ) {
    const lineAt = lineFinder(text);
    const seen = new Map<string, number>();
    this.candidates = analysis.sites
      .toSorted((a, b) => a.start - b.start)
      .map((site, index) => ({
        ...site,
        index,
        module: this,
        mutant: describe(site, file, text, lineAt, seen),
      }));
  }

  mutated(site: MutantSite): EditedFile {
    return this.edited([spaced(site, this.text)]);
  }

  probed(log: string, tag: number): EditedFile {
    const { opening, probes } = this.analysis;
    return this.edited([insertion(opening, this.reader.probeDefinition(log, tag)), ...probes]);
  }

  commented(): EditedFile {
    return this.edited(commentFor(this.file, this.text));
  }

  forcedToFail(): EditedFile {
    return this.edited([insertion(this.analysis.opening, this.reader.forcedFailure)]);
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
