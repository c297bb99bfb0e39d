// Edits to a project's text files, as values: a command writes them, and an editor applies them to its buffers.
/** Both count from 0, and `character` in UTF-16 units, as the language server protocol has it. */
export interface TextPosition {
  line: number;
  character: number;
}

/** A line feed in `newText` stands for the file's own line end. Edits of one file do not overlap, and all refer to its text before any. */
export interface TextEdit {
  range: { start: TextPosition; end: TextPosition };
  newText: string;
}

export interface FileEdit {
  /** From the root. */
  file: string;
  edits: TextEdit[];
  /** The file does not exist yet, and the edits apply to an empty text. */
  isNew?: true;
  /** Where it goes once it is edited. */
  movesTo?: string;
}

/** A file's text, with line feeds alone and no byte-order mark, that makes edits of itself. */
export class EditableText {
  readonly #starts: number[];

  constructor(readonly text: string) {
    this.#starts = [0, ...Array.from(text.matchAll(/\n/g), ({ index }) => index + 1)];
  }

  replace(start: number, end: number, newText: string): TextEdit {
    return { range: { start: this.positionAt(start), end: this.positionAt(end) }, newText };
  }

  /** `after` counts the lines that stay above them. */
  insertLines(after: number, lines: string[]): TextEdit {
    const at = this.startOfLine(after);
    const lacksEnd = at > 0 && this.text[at - 1] !== "\n";
    return this.replace(at, at, [...(lacksEnd ? [""] : []), ...lines, ""].join("\n"));
  }

  /** Lines count from 0, and `last` goes too. */
  removeLines(first: number, last = first): TextEdit {
    return this.replace(this.startOfLine(first), this.startOfLine(last + 1), "");
  }

  startOfLine(line: number): number {
    return this.#starts[line] ?? this.text.length;
  }

  positionAt(offset: number): TextPosition {
    const line = this.#starts.findLastIndex((start) => start <= offset);
    return { line, character: offset - this.#starts[line]! };
  }

  offsetAt({ line, character }: TextPosition): number {
    return this.startOfLine(line) + character;
  }
}

/** Two insertions at one place keep their order, and come before a replacement that starts there. */
function inOrder(edits: TextEdit[]): TextEdit[] {
  const compare = (a: TextPosition, b: TextPosition): number => a.line - b.line || a.character - b.character;
  return edits.toSorted(({ range: a }, { range: b }) => compare(a.start, b.start) || compare(a.end, b.end));
}

/** One for each file that changes, in the order of their paths. */
export function mergedByFile(all: FileEdit[]): FileEdit[] {
  const merged = new Map<string, FileEdit>();
  for (const each of all.filter(({ edits, movesTo }) => edits.length > 0 || movesTo !== undefined)) {
    const earlier = merged.get(each.file);
    merged.set(each.file, {
      ...earlier,
      ...each,
      edits: inOrder([...(earlier?.edits ?? []), ...each.edits]),
    });
  }
  return [...merged.values()].sort((a, b) => (a.file < b.file ? -1 : 1));
}
