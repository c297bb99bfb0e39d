// Keeps the editor's diagnostics up to date, sending only those of the files in which they changed.
import { type Connection, type Diagnostic, DiagnosticSeverity } from "vscode-languageserver/node";
import { groupBy } from "../../model/lists/group-by.js";
import type { Project } from "../../session/reading/project.js";
import { faultFinding } from "../fault.js";
import { auditMarks, evidenceMarks, type Mark } from "./findings.js";
import { entriesIn, rangeInLine, rangeOfFinding, textAt } from "./places.js";
import type { Workspace } from "./workspace.js";

const LONGEST_MESSAGE = 2000;

export class DiagnosticsPublisher {
  /** By file: where they were sent, and what they were made from. */
  readonly #sent = new Map<string, { uri: string; basis: string | undefined }>();
  readonly #touched = new Set<string>();
  #isDue = false;
  #work: Promise<void> = Promise.resolve();

  constructor(
    readonly connection: Connection,
    readonly workspace: Workspace,
  ) {}

  /** Requests that arrive before the work starts share it. A `touched` file is answered even if nothing changed. */
  request(touched?: string): void {
    if (touched !== undefined) this.#touched.add(touched);
    if (this.#isDue) return;
    this.#isDue = true;
    this.#work = this.#work
      .then(() => new Promise(setImmediate))
      .then(() => this.#publish())
      .catch((error: unknown) => void process.stderr.write(`msdmd: ${String(error)}\n`));
  }

  async #publish(): Promise<void> {
    this.#isDue = false;
    const { workspace } = this;
    let project: Project | undefined;
    let marks: Mark[];
    try {
      project = await workspace.session.editedProject();
      marks = auditMarks(project, (file) => workspace.isOpen(file));
    } catch (error) {
      marks = [{ ...faultFinding(error), level: "Error" }];
    }
    const byFile = groupBy(
      [...marks, ...evidenceMarks(await workspace.status(), project)],
      ({ file }) => file,
    );
    for (const file of new Set([...this.#touched, ...byFile.keys(), ...this.#sent.keys()])) {
      const [own, earlier, uri] = [byFile.get(file) ?? [], this.#sent.get(file), workspace.uriOf(file)];
      const stamp = project?.tree.stamp(file);
      const basis = stamp && JSON.stringify([stamp, own]);
      if (!this.#touched.delete(file) && basis && earlier?.basis === basis && earlier.uri === uri) continue;
      if (earlier && earlier.uri !== uri) this.#send(earlier.uri, []);
      this.#send(uri, diagnosticsOf(own, file, project, workspace));
      if (own.length > 0) this.#sent.set(file, { uri, basis });
      else this.#sent.delete(file);
    }
  }

  #send(uri: string, diagnostics: Diagnostic[]): void {
    // The editor may be gone, and the server is then stopping.
    this.connection.sendDiagnostics({ uri, diagnostics }).catch(() => {});
  }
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
