// The project that an editor has open: its session, its buffers, and the addresses by which the editor knows its files.
import { existsSync, readFileSync } from "node:fs";
import { join, relative, sep } from "node:path";
import { fileURLToPath, pathToFileURL } from "node:url";
import type { StatusReport } from "../../model/reports/status.js";
import { normalise } from "../../parser/lines.js";
import { decode } from "../../project/decode.js";
import { EditableText } from "../../session/editing/text-edit.js";
import type { Project } from "../../session/reading/project.js";
import { Session } from "../../session/session.js";
import { statusOf } from "../../session/status.js";
import { realPathOf } from "../../project/real-path.js";

/** A file has several buffers where the editor has opened it by several paths, through links. */
interface EditorBuffer {
  uri: string;
  text: string;
  version: number;
}

export class Workspace {
  readonly session: Session;
  /** By file. The first buffer is the one last edited, and stands for the file in the project. */
  readonly #open = new Map<string, EditorBuffer[]>();
  readonly #unsaved = new Set<string>();
  #status: Promise<StatusReport | undefined> | undefined;

  /** `folder` is the root as the editor spells it, which may be through a link. */
  constructor(readonly folder: string) {
    this.session = Session.open(folder);
  }

  /** From the root. Undefined for what is no file of this project. */
  fileOf(uri: string): string | undefined {
    if (!uri.startsWith("file:") || (sep === "/" && new URL(uri).host !== "")) return undefined;
    const file = relative(this.session.root, realPathOf(fileURLToPath(uri))).replaceAll(sep, "/");
    return file === "" || file.split("/")[0] === ".." ? undefined : file;
  }

  uriOf(file: string): string {
    return this.#leading(file)?.uri ?? pathToFileURL(join(this.folder, file)).href;
  }

  /** Like `fileOf`, but undefined too for a buffer that differs from the leading one, since its positions mean other words. */
  fileShownBy(uri: string): string | undefined {
    const file = this.fileOf(uri);
    const own = file === undefined ? undefined : this.#open.get(file)?.find((each) => each.uri === uri);
    return own && own.text !== this.#leading(file!)!.text ? undefined : file;
  }

  /** The buffers that do not lead, each with the project as it would be if that one were saved. */
  otherBuffers(): { uri: string; file: string; project: Promise<Project | undefined> }[] {
    return [...this.#open].flatMap(([file, [leading, ...others]]) =>
      others.map(({ uri, text }) => {
        // The session takes its copy of the buffers at once, so the leading text can go straight back.
        this.session.update([{ file, text }]);
        const project = this.session.editedProject().catch(() => undefined);
        this.session.update([{ file, text: this.#unsaved.has(file) ? leading!.text : null }]);
        return { uri, file, project };
      }),
    );
  }

  isOpen(file: string): boolean {
    return this.#open.has(file);
  }

  openFiles(): string[] {
    return [...this.#open.keys()];
  }

  /** As the editor has it, whether or not the project can be read. */
  textOf(file: string): EditableText {
    return new EditableText(normalise(this.#rawTextOf(file)));
  }

  versionOf(file: string): number | null {
    return this.#leading(file)?.version ?? null;
  }

  lineEndOf(file: string): string {
    return /\r\n?|\n/.exec(this.#rawTextOf(file))?.[0] ?? "\n";
  }

  hasUnsavedText(): boolean {
    return this.#unsaved.size > 0;
  }

  /** `buffer` is undefined once the editor has closed the file. */
  setBuffer(uri: string, buffer: Omit<EditorBuffer, "uri"> | undefined): void {
    const file = this.fileOf(uri);
    if (file === undefined) return;
    const before = this.#open.get(file) ?? [];
    const buffers = before.filter((each) => each.uri !== uri);
    const isJustOpened = buffers.length === before.length;
    if (buffer && isJustOpened && this.#isSaved(file, buffer.text)) buffers.push({ uri, ...buffer });
    else if (buffer) buffers.unshift({ uri, ...buffer });
    if (buffers.length > 0) this.#open.set(file, buffers);
    else this.#open.delete(file);
    this.#compareWithDisk(file);
  }

  diskChanged(files: string[]): void {
    this.session.refresh();
    this.evidenceChanged();
    for (const file of files) {
      // A buffer with no edit of its own goes with its file, or a moved file would be declared twice.
      const isLeftOver = !this.#unsaved.has(file) && !existsSync(join(this.session.root, file));
      if (this.#open.has(file) && !isLeftOver) this.#compareWithDisk(file);
    }
  }

  evidenceChanged(): void {
    this.#status = undefined;
  }

  /** Of the files on disk. Undefined where they cannot be read, or declare nothing. */
  status(): Promise<StatusReport | undefined> {
    return (this.#status ??= this.session
      .project()
      .then(statusOf)
      .catch(() => undefined));
  }

  #leading(file: string): EditorBuffer | undefined {
    return this.#open.get(file)?.[0];
  }

  #isSaved(file: string, text: string): boolean {
    const saved = savedText(join(this.session.root, file));
    return saved !== undefined && normalise(text) === normalise(saved);
  }

  #rawTextOf(file: string): string {
    return this.#leading(file)?.text ?? savedText(join(this.session.root, file)) ?? "";
  }

  #compareWithDisk(file: string): void {
    const text = this.#leading(file)?.text;
    if (text !== undefined && !this.#isSaved(file, text)) {
      this.#unsaved.add(file);
      this.session.update([{ file, text }]);
    } else if (this.#unsaved.delete(file)) this.session.update([{ file, text: null }]);
  }
}

function savedText(path: string): string | undefined {
  try {
    return decode(readFileSync(path)).text;
  } catch {
    return undefined;
  }
}
