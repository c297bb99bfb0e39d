// One opened project: what every command, server and caller of the API works through.
import type { AuditReport } from "../model/audit-report.js";
import type { RunReport } from "../model/run-report.js";
import type { StatusReport } from "../model/status-report.js";
import { findRoot } from "../project/root.js";
import { workingTree } from "../project/working-tree.js";
import { audit, type AuditOptions } from "./audit.js";
import { openFactsCache } from "./reading/facts-cache.js";
import { type Project, readProject } from "./reading/project.js";
import { Executors } from "./run/executors.js";
import type { CommandOptions, RunOptions } from "./run/options.js";
import type { StatusOptions } from "./status.js";

export interface FileChange {
  /** From the root. */
  file: string;
}

export class Session {
  readonly #executors: Executors;
  #project: Promise<Project> | undefined;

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
    this.#project = undefined;
    this.#executors.invalidate(changes.map(({ file }) => file));
  }

  /** The files, their declarations and the graph, read once and kept until the next update. */
  project(): Promise<Project> {
    return (this.#project ??= readProject(workingTree(this.root), openFactsCache(this.root, "working-tree")));
  }

  audit(options: Omit<AuditOptions, "root"> = {}): Promise<AuditReport> {
    return audit(this.root, () => this.project(), options);
  }

  async run(options: Omit<RunOptions, "root"> = {}): Promise<RunReport> {
    const { run } = await import("./run/run.js");
    return run(await this.project(), this.#executors, options);
  }

  async runCommand(options: CommandOptions): Promise<RunReport> {
    const { runUsersCommand } = await import("./run/command.js");
    return runUsersCommand(await this.project(), this.#executors, options);
  }

  async status(options: StatusOptions = {}): Promise<StatusReport> {
    const { status } = await import("./status.js");
    return status(await this.project(), options);
  }

  close(): Promise<void> {
    return this.#executors.close();
  }
}
