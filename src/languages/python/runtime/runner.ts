// Starts batches of Python checks, in the same way for every framework.
import { mkdtempSync } from "node:fs";
import { join } from "node:path";
import { probe } from "../../../executor/capabilities.js";
import type { RunContext } from "../../../executor/job.js";
import { type Launch, spawnProcess } from "../../../executor/process/spawn.js";
import type { Batch, Runner, RunningProcess } from "../../../executor/runner.js";
import type { CallTarget } from "../../../model/graph.js";
import { importableFolders } from "../host.js";
import { withPlugIns } from "./attach.js";
import { CHILD_FOLDER, type PythonInstallation } from "./installation.js";
import { Template } from "./template.js";

// === CONTRACTS ===
// id: python_checks_are_isolated
//   given: Python checks in one file that change a module's state, under check isolation
//   then: none sees another's memory, and those that use a session fixture take turns
//   class: correctness
//
// id: python_pass_needs_every_case
//   given: a Python check with a failing case or subTest, no case, an unawaited coroutine, an early exit or PYTHONOPTIMIZE set
//   then: it does not end as PASS
//   class: evidence
//
// id: python_tear_down_sees_the_check
//   given: a module fixture whose tear-down asserts on what the checks left in memory
//   then: a check that leaves something there does not end as PASS
//   class: evidence
// === END CONTRACTS ===

/** What tells one of Python's test frameworks from another. */
export interface PythonFramework {
  /** For run_batch.py: the framework's name, and then the arguments of its `run`. */
  arguments: string[];
  /** False for what the framework would not collect by itself. */
  collects(target: CallTarget): boolean;
  versions: Record<string, string>;
}

export class PythonRunner implements Runner {
  readonly #packages = new Map<string, Promise<boolean>>();
  /** Where this runner's batches find one another's lock and notes. */
  readonly #sharedFolder: string;
  /** The newest comes last, and is the only one that may not be retired. */
  readonly #templates: Template[] = [];
  #hasStarted = false;

  constructor(
    readonly python: PythonInstallation,
    readonly framework: PythonFramework,
    readonly context: RunContext,
  ) {
    this.#sharedFolder = mkdtempSync(join(context.scratch, "python-"));
  }

  collects(_file: string, target: CallTarget): boolean {
    return this.framework.collects(target);
  }

  attach(env: NodeJS.ProcessEnv): NodeJS.ProcessEnv {
    return withPlugIns(env, this.context);
  }

  /** The child reads the batch's tests from the plan, and tells a plain function when it meets one. */
  start(_batch: Batch, env: NodeJS.ProcessEnv): RunningProcess {
    const { root, config, groups, staysWarm } = this.context;
    const settings = { importable: importableFolders(root, config), shared: this.#sharedFolder };
    const launch: Launch = {
      command: this.python.command,
      args: [`${CHILD_FOLDER}/run_batch.py`, ...this.framework.arguments],
      cwd: root,
      env: { ...env, MSDMD_BATCH: JSON.stringify(settings) },
    };
    // A template pays only from the second batch on, and most runs have one.
    const mayBeTheOnlyOne = !staysWarm && !this.#hasStarted;
    this.#hasStarted = true;
    if (mayBeTheOnlyOne) return spawnProcess(launch, groups);
    if (this.#templates.at(-1)?.isRetired ?? true) this.#templates.push(new Template(launch, this.context));
    return this.#templates.at(-1)!.start(launch);
  }

  /** A template has loaded none of the project's modules, but may have read any other file as settings. */
  invalidate(files: readonly string[]): void {
    if (!files.every((file) => file.endsWith(".py"))) this.#templates.at(-1)?.retire();
  }

  hasPackage(name: string): Promise<boolean> {
    const { root, config } = this.context;
    if (!this.#packages.has(name)) {
      const command = [this.python.command, `${CHILD_FOLDER}/has_package.py`, name];
      const found = probe([...command, ...importableFolders(root, config)], this.context);
      this.#packages.set(
        name,
        found.then(({ succeeded }) => succeeded),
      );
    }
    return this.#packages.get(name)!;
  }

  versions(): Record<string, string> {
    return { python: this.python.version, ...this.framework.versions };
  }

  async close(): Promise<void> {
    await Promise.all(this.#templates.map((each) => each.close()));
  }
}
