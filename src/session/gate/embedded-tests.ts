// Puts the base's text of a test that stands inside the product's code, such as a doctest, into today's file.
import type { CoveringCheck } from "../../audit/against/succession.js";
import { groupBy } from "../../model/lists/group-by.js";
import type { Callable } from "../../model/source.js";
import { replaceRanges } from "../../project/encode.js";
import type { Overlay } from "../../project/tree.js";
import type { ProjectWithTexts } from "../against/base.js";
import type { ProposedChange } from "./change.js";

/** Undefined for any other kind of test. */
export function embeddedTestOf(
  { file, tests }: CoveringCheck,
  project: ProjectWithTexts,
): { start: number; end: number; text: string } | undefined {
  const place = (tests[0]?.positions[0]?.of as Callable | undefined)?.embedded;
  return (
    place && { start: place.start, end: place.end, text: project.textOf(file).slice(place.start, place.end) }
  );
}

/** A file whose encoding cannot hold the base's text is taken away, so that its checks cannot pass. */
export function withEarlierEmbeddedTests(
  pairs: Record<"old" | "check", CoveringCheck>[],
  { before, now }: ProposedChange,
): Overlay {
  const edits = pairs.flatMap(({ old, check }) => {
    const [was, is] = [embeddedTestOf(old, before), embeddedTestOf(check, now)];
    return was && is && was.text !== is.text ? { ...is, file: check.file, replacement: was.text } : [];
  });
  return new Map(
    [...groupBy(edits, ({ file }) => file)].map(([file, all]) => {
      const content = now.tree.read(file);
      // Several checks may name one test.
      const distinct = [...new Map(all.map((edit) => [edit.start, edit])).values()];
      return [file, (content.type === "bytes" && replaceRanges(content.bytes, distinct)) || null];
    }),
  );
}
