// One opened project: what every command, server and caller of the API works through.
import { existsSync } from "node:fs";
import type { Evidence } from "../evidence/evidence.js";
import type { AuditReport } from "../model/reports/audit.js";
import type { GateReport } from "../model/reports/gate.js";
import type { RunReport } from "../model/reports/run.js";
import type { StatusReport } from "../model/reports/status.js";
import { findRoot } from "../project/root.js";
import type { Tree } from "../project/tree.js";
import { workingTree } from "../project/working-tree.js";
import { WRITERS_FOLDER } from "../project/writing/writers-folder.js";
import { audit, type AuditOptions } from "./audit.js";
import type { GateOptions } from "./gate/options.js";
import { type FactsCache, openFactsCache, unsavedFactsCache } from "./reading/facts-cache.js";
import { type Project, readProject } from "./reading/project.js";
import { type UnsavedFile, unsavedFile, withKeptStamps, withUnsaved } from "./reading/unsaved.js";
import type { FileStamps } from "./run/changed-files.js";
import { Executors } from "./run/executors.js";
import type { CommandOptions, RunOptions } from "./run/options.js";
import type { StatusOptions } from "./status.js";

// === CONTRACTS ===
// id: session_audit_equals_a_fresh_one
//   given: any sequence of unsaved edits, saves, deletions, moves, switches of branch and broken settings
//   then: the session's audit equals that of a fresh session on the same text, saved
//   class: correctness
//
// id: unsaved_text_is_no_evidence
//   given: a buffer that mends a gap which the saved file still has
//   then: the audit is closed, while status and runs still go by the saved file
//   class: evidence
// === END CONTRACTS ===

export interface FileChange {
  /** A file or a folder, from the root. */
  file: string;
  /** An editor's unsaved text, or null once there is none. Absent where the change is on disk. */
  text?: string | null;
}

/** Only `audit` and `editedProject` see unsaved text. Runs, status and writes are about the files on disk. */
export class Session {
  #executors: Executors;
  readonly #buffers = new Map<string, UnsavedFile>();
  #disk: Tree | undefined;
  #savedFacts: FactsCache | undefined;
  #unsavedFacts: FactsCache | undefined;
  #saved: Promise<Project> | undefined;
  #edited: Promise<Project> | undefined;
  #stampsAtLastRun: FileStamps | undefined;
  #machineAtLastRun: string | undefined;

  /** A session that `staysWarm` keeps runners alive between runs, and has to be closed. */
  static open(requestedRoot: string | undefined, { staysWarm = false } = {}): Session {
    return new Session(findRoot(requestedRoot), staysWarm);
  }

  private constructor(
    readonly root: string,
    staysWarm: boolean,
  ) {
    this.#executors = new Executors(staysWarm);
  }

  update(changes: readonly FileChange[]): void {
    this.#edited = undefined;
    const onDisk: string[] = [];
    for (const { file, text } of changes) {
      if (text === undefined) onDisk.push(file);
      else if (text === null) this.#buffers.delete(file);
      else this.#buffers.set(file, unsavedFile(text));
    }
    if (onDisk.length === 0) return;
    this.refresh();
    this.#executors.invalidate(onDisk);
  }

  /** Looks at the disk again, for a caller that does not watch it. Only files that differ are read. */
  refresh(): void {
    this.#disk = this.#saved = this.#edited = undefined;
  }

  /** The files on disk, their declarations and the graph, kept until the next change on disk. */
  project(): Promise<Project> {
    return (this.#saved ??= this.#readSaved());
  }

  /** The project as it would be with every buffer saved. */
  editedProject(): Promise<Project> {
    return this.#buffers.size === 0 ? this.project() : (this.#edited ??= this.#readEdited());
  }

  audit(options: Omit<AuditOptions, "root"> = {}): Promise<AuditReport> {
    return audit(this.root, () => this.editedProject(), options);
  }

  async run(options: Omit<RunOptions, "root"> = {}): Promise<RunReport> {
    const { run } = await import("./run/run.js");
    const project = await this.project();
    const evidence = this.#executors.staysWarm ? await this.#updateRunners(project) : undefined;
    return run(project, this.#executors, options, evidence);
  }

  async runCommand(options: CommandOptions): Promise<RunReport> {
    const { runUsersCommand } = await import("./run/command.js");
    return runUsersCommand(await this.project(), this.#executors, options);
  }

  async gate(options: GateOptions): Promise<GateReport> {
    const { gate } = await import("./gate/gate.js");
    const project = await this.project();
    if (this.#executors.staysWarm) await this.#updateRunners(project);
    return gate(project, this.#executors, options);
  }

  async status(options: StatusOptions = {}): Promise<StatusReport> {
    const { status } = await import("./status.js");
    return status(await this.project(), options);
  }

  close(): Promise<void> {
    return this.#executors.close();
  }

  async #readSaved(): Promise<Project> {
    if (existsSync(`${this.root}/${WRITERS_FOLDER}`))
      await (await import("../project/writing/lock.js")).finishWrites(this.root);
    return readProject(this.#diskTree(), this.#facts());
  }

  async #readEdited(): Promise<Project> {
    const tree = withUnsaved(this.#diskTree(), new Map(this.#buffers));
    // Reading the saved files first fills the cache for both. A buffer may mend what fails there.
    await this.project().catch(() => undefined);
    return readProject(tree, (this.#unsavedFacts ??= unsavedFactsCache(this.#facts())));
  }

  #diskTree(): Tree {
    return (this.#disk ??= withKeptStamps(workingTree(this.root)));
  }

  #facts(): FactsCache {
    return (this.#savedFacts ??= openFactsCache(this.root, "working-tree"));
  }

  /** A warm runner keeps the packages that it has loaded, so it ends when they change. The result has looked at them already. */
  async #updateRunners(project: Project): Promise<Evidence> {
    const evidence = new (await import("../evidence/evidence.js")).Evidence(project);
    const machine = evidence.machineDigest(project.graph.checks);
    const { changedFiles } = await import("./run/changed-files.js");
    const { files, changesSettings, stamps } = changedFiles(this.#stampsAtLastRun, project.tree);
    this.#stampsAtLastRun = stamps;
    const isSameMachine = machine === (this.#machineAtLastRun ?? machine);
    this.#machineAtLastRun = machine;
    if (changesSettings || !isSameMachine) {
      const outdated = this.#executors;
      this.#executors = new Executors(true);
      await outdated.close();
    } else if (files.length > 0) this.#executors.invalidate(files);
    return evidence;
  }
}
