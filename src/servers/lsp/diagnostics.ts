// Keeps the editor's diagnostics up to date, sending only those of the files in which they changed.
import { type Connection, type Diagnostic, DiagnosticSeverity } from "vscode-languageserver/node";
import { groupBy } from "../../model/lists/group-by.js";
import type { Project } from "../../session/reading/project.js";
import { faultFinding } from "../fault.js";
import { auditMarks, evidenceMarks, type Mark } from "./findings.js";
import { entriesIn, rangeInLine, rangeOfFinding, textAt } from "./places.js";
import type { Workspace } from "./workspace.js";

const LONGEST_MESSAGE = 2000;

interface MarkedFile {
  file: string;
  marks: Mark[];
  /** Undefined where the project cannot be read. */
  project: Project | undefined;
}

export class DiagnosticsPublisher {
  /** For each address that has diagnostics, what they were made from. */
  readonly #sent = new Map<string, string | undefined>();
  readonly #touched = new Set<string>();
  #isDue = false;
  #isStopped = false;
  #work: Promise<void> = Promise.resolve();

  constructor(
    readonly connection: Connection,
    readonly workspace: Workspace,
  ) {}

  /** Requests that arrive before the work starts share it. A `touched` address is answered even if nothing changed. */
  request(touched?: string): void {
    if (touched !== undefined) this.#touched.add(touched);
    if (this.#isDue) return;
    this.#isDue = true;
    this.#work = this.#work
      .then(() => new Promise(setImmediate))
      .then(() => this.#publish())
      .catch((error: unknown) => void process.stderr.write(`msdmd: ${String(error)}\n`));
  }

  stop(): void {
    this.#isStopped = true;
  }

  async #publish(): Promise<void> {
    this.#isDue = false;
    const { workspace } = this;
    const touched = new Set(this.#touched);
    this.#touched.clear();
    const marked = await markedFiles(workspace);
    for (const uri of new Set([...touched, ...marked.keys(), ...this.#sent.keys()])) {
      const own = marked.get(uri);
      const stamp = own?.project?.tree.stamp(own.file);
      const madeFrom = stamp && JSON.stringify([stamp, own!.marks]);
      if (!touched.has(uri) && madeFrom && this.#sent.get(uri) === madeFrom) continue;
      this.#send(uri, own ? diagnosticsOf(own.marks, own.file, own.project, workspace) : []);
      if (own) this.#sent.set(uri, madeFrom);
      else this.#sent.delete(uri);
    }
  }

  #send(uri: string, diagnostics: Diagnostic[]): void {
    if (this.#isStopped) return;
    // The editor may be gone, and the server is then stopping.
    this.connection.sendDiagnostics({ uri, diagnostics }).catch(() => {});
  }
}

/** By address. Each buffer of a file is marked by its own text. */
async function markedFiles(workspace: Workspace): Promise<Map<string, MarkedFile>> {
  const marked = new Map<string, MarkedFile>();
  const isOpen = (file: string): boolean => workspace.isOpen(file);
  let project: Project | undefined;
  let found: Mark[];
  try {
    project = await workspace.session.editedProject();
    found = auditMarks(project, isOpen);
  } catch (error) {
    found = [{ ...faultFinding(error), level: "Error" }];
  }
  const status = await workspace.status();
  for (const [file, marks] of groupBy([...found, ...evidenceMarks(status, project)], (mark) => mark.file))
    marked.set(workspace.uriOf(file), { file, marks, project });
  for (const { uri, file, project: reading } of workspace.otherBuffers()) {
    const own = await reading;
    const all = own ? [...auditMarks(own, isOpen), ...evidenceMarks(status, own)] : [];
    const marks = all.filter((mark) => mark.file === file);
    if (marks.length > 0) marked.set(uri, { file, marks, project: own });
  }
  return marked;
}

export function diagnosticsOf(
  marks: Mark[],
  file: string,
  project: Project | undefined,
  workspace: Workspace,
): Diagnostic[] {
  if (marks.length === 0) return [];
  const source = project ? textAt(project.tree, file) : workspace.textOf(file);
  const entries = project ? entriesIn(project, file) : [];
  return marks.map((mark) => {
    // The configuration's faults are known by their key, and not by their line.
    const key =
      mark.kind === "unreadable-project" && mark.detail ? source.text.indexOf(`"${mark.detail}"`) : -1;
    return {
      range:
        key < 0
          ? rangeOfFinding(source, entries, mark)
          : rangeInLine(source, source.positionAt(key).line + 1, mark.detail!),
      severity: DiagnosticSeverity[mark.level],
      code: mark.kind,
      source: "msdmd",
      message: `${mark.message
        .replace(/(?<=\S) {2}(?=has)/, " ")
        .slice(0, LONGEST_MESSAGE)
        .trimEnd()}\n${mark.remedy}`,
    };
  });
}
