// Finds, among today's tests, those that a change wrote or edited, and those that mention the code that it changed.
import { type Position, subtreeOf } from "../../audit/calls/positions.js";
import { checksIn } from "../../audit/file-checks.js";
import type { Span } from "../../model/declaration.js";
import { groupBy } from "../../model/lists/group-by.js";
import { indentOf } from "../../mutation/text-edits.js";
import { lineFinder } from "../../parser/regions.js";
import { differences, type TextChange } from "./hunks.js";
import type { ChangePart } from "./parts.js";
import type { ProjectSuite } from "./suite.js";
import type { SuiteTest } from "./tests.js";

interface IndexedFile {
  tests: SuiteTest[];
  lines: string[];
  /** In the order of the text. */
  starts: { line: number; position: Position }[];
}

/** Lines are found by their text, so that a test is still known after it has been moved or laid out anew. */
export class TestIndex {
  readonly #files = new Map<string, IndexedFile>();
  readonly #places: Map<string, Span[]>;
  readonly #count: number;

  constructor({ project, context, tests }: ProjectSuite) {
    this.#count = tests.length;
    const byFile = groupBy(tests, ({ check }) => check.file);
    for (const facts of project.sources.filter(({ file }) => byFile.has(file))) {
      const lines = context.sources.text(facts.file).split("\n");
      const starts = checksIn(facts)
        .resolver.positions.map((position) => ({ position, line: startOf(position, lines) }))
        .sort((a, b) => a.line - b.line);
      this.#files.set(facts.file, { tests: byFile.get(facts.file)!, lines, starts });
    }
    const all = [...this.#files].flatMap(([file, { lines }]) =>
      lines.map((text, at) => ({ file, line: at + 1, text })),
    );
    this.#places = groupBy(all, ({ text }) => keyOf(text) || undefined);
  }

  /** Those with most of the change's lines come first. */
  touchedBy(changes: TextChange[]): SuiteTest[] {
    const places = changes.flatMap((change) => this.#placesOf(change));
    const votes = groupBy(
      places.flatMap((place) => this.#testsAt(place)),
      (test) => test,
    );
    return [...votes].sort(([, a], [, b]) => b.length - a.length).map(([test]) => test);
  }

  inFiles(files: string[]): SuiteTest[] {
    return files.flatMap((file) => this.#files.get(file)?.tests ?? []);
  }

  /** Those that name a function or a class around one of the parts. Where that is most of them, none is singled out. */
  mentioning(parts: ChangePart[]): SuiteTest[] {
    const wanted = new Set(parts.flatMap(({ scope }) => scope.split("/").filter(Boolean)));
    const found = [...this.#files].flatMap(([file, { lines }]) =>
      lines.flatMap((text, at) =>
        text.split(/[^\w$]+/).some((word) => wanted.has(word)) ? this.#testsAt({ file, line: at + 1 }) : [],
      ),
    );
    const tests = [...new Set(found)];
    return tests.length > this.#count / 2 ? [] : tests;
  }

  /** A hunk whose lines are all common is placed by the nearest line above it that is not. */
  #placesOf({ file, before, after }: TextChange): Span[] {
    const [lines, lineAt] = [after.split("\n"), lineFinder(after)];
    const placeOf = (text: string): Span | undefined => {
      const all = this.#places.get(keyOf(text)) ?? [];
      const near = all.length > 1 ? all.filter((place) => place.file === file) : all;
      return near.length === 1 ? near[0] : undefined;
    };
    const counts = groupBy(lines, keyOf);
    const isRare = (text: string): boolean => counts.get(keyOf(text))!.length === 1 && !!placeOf(text);
    return differences(after, before).flatMap(({ start, end }) => {
      const [first, last] = [lineAt(start) - 1, lineAt(Math.max(start, end - 1))];
      const own = lines.slice(first, start === end ? first : last);
      const rare = own.filter(isRare);
      const isCommon = own.some(keyOf) && own.every((text) => !keyOf(text) || this.#places.has(keyOf(text)));
      const above = rare.length === 0 && isCommon ? lines.slice(0, first).findLast(isRare) : undefined;
      return (above === undefined ? rare : [above]).map((text) => placeOf(text)!);
    });
  }

  #testsAt({ file, line }: Span): SuiteTest[] {
    const { tests, starts } = this.#files.get(file)!;
    const owner = starts.findLast((each) => each.line <= line)?.position;
    const inside = new Set(owner ? subtreeOf(owner) : []);
    return tests.filter(({ covers }) => covers.some((position) => inside.has(position)));
  }
}

/** Without what a formatter changes. Empty for a line that holds no word. */
function keyOf(line: string): string {
  return /[\p{L}\p{N}]/u.test(line) ? line.replace(/[\s"'`,;]/g, "") : "";
}

/** A test starts at its first decorator, which may hold its cases. */
function startOf({ of }: Position, lines: string[]): number {
  const indent = indentOf(lines[of.line - 1] ?? "").length;
  let start = of.line;
  for (let at = of.line - 2; at >= 0; at--) {
    const text = lines[at]!;
    if (indentOf(text).length > indent || /^\s*(?:[)\]]|$)/.test(text)) continue;
    if (!text.trimStart().startsWith("@")) break;
    start = at + 1;
  }
  return start;
}
