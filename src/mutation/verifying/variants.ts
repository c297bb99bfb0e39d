// The two variants of an edit that confirm a catch, and what their probes then show.
import {
  insertion,
  type MutantAnalysis,
  type MutantReader,
  type SourceEdit,
} from "../../languages/mutating.js";
import { groupBy } from "../../model/lists/group-by.js";
import { commentFor } from "../comment-edit.js";
import type { FalsifiedFile } from "../falsifiers/locate.js";
import type { ProbeLog } from "../probe-log.js";
import type { SourceReader } from "../sources.js";
import { around, type EditedFile } from "../text-edits.js";
import type { Trial } from "./trial.js";

/** Where probes write, and the folder whose code is watched for slips. */
export interface SlipWatch {
  log: string;
  folder: string;
}

export interface Variant {
  edits: EditedFile[];
  /** The files that have probes. */
  probed: Map<string, ProbedFile>;
}

interface ProbedFile {
  tag: number;
  /** If any of these fires, a function that was edited has been entered, or an edit outside functions has been loaded. */
  entered: number[];
  /** If any of these fires, the very code that was edited has run. */
  reached: number[];
}

/**
 * The edits once more, with the lines that they replace kept in a comment. A check that only looked for those lines
 * passes again, and so shows that it has not looked at behaviour.
 */
export async function repeatOf(trials: Trial[], sources: SourceReader, watch?: SlipWatch): Promise<Variant> {
  const edits = new Map(trials.flatMap((trial) => trial.edits.map((each) => [each.file, each])));
  const probed = new Map<string, ProbedFile>();
  for (const [tag, falsified] of trials.flatMap(({ files }) => files).entries()) {
    const { file, before, after } = falsified;
    const replaced = falsified.edits.flatMap((edit) =>
      linesWith(before, edit, before.slice(edit.start, edit.end)),
    );
    const added = commentFor(file, after, replaced);
    const read = watch && (await sources.analysis(file, after));
    if (read) {
      const places = probesFor(falsified, read.analysis);
      probed.set(file, { tag, ...places });
      const planted = read.analysis.probes.filter(({ probe }) => places.entered.includes(probe));
      added.unshift(definitionIn(read, watch, tag), ...planted);
    }
    edits.set(file, sources.edited(file, after, added));
  }
  return { edits: [...edits.values()], probed };
}

/** The clean code, with the edited lines in a comment. A check that fails on it minds the text, or fails anyway. */
export async function controlOf(trials: Trial[], sources: SourceReader, watch?: SlipWatch): Promise<Variant> {
  const commented = trials.flatMap(({ files, module }) => {
    const own = files
      .filter(({ file, before }) => before !== "" && commentFor(file, before).length > 0)
      .map(({ file, before, edits }) => ({
        file,
        lines: edits.flatMap((edit) => linesWith(before, edit, edit.replacement)),
      }));
    return own.length > 0 ? own : [{ file: module, lines: [] }];
  });
  const variant: Variant = { edits: [], probed: new Map() };
  for (const [tag, [file, own]] of [...groupBy(commented, (each) => each.file)].entries()) {
    const text = sources.text(file);
    const added = commentFor(
      file,
      text,
      own.flatMap(({ lines }) => lines),
    );
    const read = watch && (await sources.analysis(file, text));
    if (read) {
      variant.probed.set(file, { tag, entered: [0], reached: [0] });
      added.unshift(definitionIn(read, watch, tag));
    }
    variant.edits.push(sources.edited(file, text, added));
  }
  return variant;
}

/** Undefined for a file without probes. */
export function hasFired(
  { probed }: Variant,
  log: ProbeLog,
  file: string,
  which: "loaded" | "entered" | "reached",
): boolean | undefined {
  const own = probed.get(file);
  return own && (which === "loaded" ? [0] : own[which]).some((probe) => log.fired(own.tag).has(probe));
}

function definitionIn(
  { analysis, reader }: { analysis: MutantAnalysis; reader: MutantReader },
  { log, folder }: SlipWatch,
  tag: number,
): SourceEdit {
  return insertion(analysis.opening, reader.probeDefinition(log, tag, folder));
}

function linesWith(text: string, edit: SourceEdit, middle: string): string[] {
  const { head, tail } = around(text, edit);
  return (head + middle + tail).split(/[\n\u2028\u2029]/);
}

function probesFor(falsified: FalsifiedFile, { functions, sites }: MutantAnalysis): Omit<ProbedFile, "tag"> {
  const numbersIn = ([first, last]: [number, number]): number[] =>
    Array.from({ length: last - first + 1 }, (_, at) => first + at);
  const places = changedSpans(falsified).map(({ start, end }) => {
    const [innermost] = functions
      .filter((each) => each.start <= start && end <= each.end && each.probes[0] <= each.probes[1])
      .sort((a, b) => a.end - a.start - (b.end - b.start));
    const entered = innermost ? numbersIn(innermost.probes) : [0];
    const reached = sites
      .filter((site) => site.operator !== "emptied-body" && site.start < end && start < site.end)
      .flatMap(({ probes }) => numbersIn(probes))
      .filter((probe) => entered.includes(probe));
    return { entered, reached: reached.length > 0 ? reached : entered };
  });
  return {
    entered: places.flatMap(({ entered }) => entered),
    reached: places.flatMap(({ reached }) => reached),
  };
}

/** Where the edited text differs, without the context that `find` has only to be unique. */
function changedSpans({ before, edits }: FalsifiedFile): { start: number; end: number }[] {
  let shift = 0;
  return edits.map(({ start, end, replacement }) => {
    const found = before.slice(start, end);
    const shorter = Math.min(found.length, replacement.length);
    let [head, tail] = [0, 0];
    while (head < shorter && found[head] === replacement[head]) head++;
    while (head + tail < shorter && found.at(-1 - tail) === replacement.at(-1 - tail)) tail++;
    const span = { start: start + shift + head, end: start + shift + replacement.length - tail };
    shift += replacement.length - found.length;
    return span;
  });
}
