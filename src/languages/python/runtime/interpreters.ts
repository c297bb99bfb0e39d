// Starts Python, with pytest and its plug-ins loaded, once for each pytest configuration; test files are forked from it.
import { existsSync } from "node:fs";
import { dirname, join } from "node:path";
import { fileURLToPath } from "node:url";
import type { ChildMessage } from "../../../model/protocol.js";
import { importableFolders, pythonCommand } from "../../../executor/environment.js";
import type { Job, RunContext } from "../../../executor/job.js";
import type { Ending } from "../../../executor/judge.js";
import { type Child, spawnChild } from "../../../executor/process/child.js";
import { watch } from "../../../executor/supervise.js";
import { Transcript } from "../../../executor/transcript.js";
import { ForkServer } from "./fork-server.js";

export const HARNESS = fileURLToPath(new URL("./child/python/main.py", import.meta.url));

const PYTEST_CONFIGS = [
  "pytest.toml",
  ".pytest.toml",
  "pytest.ini",
  ".pytest.ini",
  "pyproject.toml",
  "tox.ini",
  "setup.cfg",
  "setup.py",
];

export type Ready = ChildMessage & { type: "ready" };

/** A process that is waiting for orders, or how it ended instead. */
export type Waiting = { transcript: Transcript } & (
  { ready: Ready; ending?: never } | { ready?: never; ending: Ending }
);

export async function untilReady(transcript: Transcript, jobs: Job[], context: RunContext): Promise<Waiting> {
  let ready: Ready | undefined;
  const ending = await watch(
    transcript,
    jobs,
    context,
    (message) => message.type === "ready" && !!(ready = message),
  );
  return ending ? { transcript, ending } : { transcript, ready: ready! };
}

export class Interpreters {
  readonly forks: ForkServer;
  version: string | undefined;
  readonly #byConfig = new Map<string, Promise<Waiting>>();
  readonly #live = new Set<Child>();

  constructor(readonly context: RunContext) {
    this.forks = new ForkServer(context);
  }

  /** A new process that has loaded the jobs' file, and no other. */
  async load(jobs: Job[]): Promise<Waiting> {
    const { root } = this.context;
    const file = join(root, jobs[0]!.file);
    const folder = configFolderOf(file, root);
    if (!this.#byConfig.has(folder))
      this.#byConfig.set(
        folder,
        this.#start(file, () => this.#byConfig.delete(folder)),
      );
    const shared = await this.#byConfig.get(folder)!;
    if (!shared.ready) return shared;

    const fork = shared.ready.canFork ? await this.forks.fork(shared.transcript.child) : undefined;
    const own = fork ? undefined : await this.#start(file);
    if (own?.ending) return own;
    const transcript = fork ? new Transcript(this.#track(fork), root, shared.transcript) : own!.transcript;
    transcript.child.send({
      type: "load",
      file,
      targets: jobs.map(({ key, target }) => ({ key, name: target.name })),
    });
    return untilReady(transcript, jobs, this.context);
  }

  async close(): Promise<void> {
    await Promise.all([...this.#live].map((child) => child.kill().then(() => child.ended)));
    this.forks.close();
  }

  async #start(file: string, onEnd?: () => void): Promise<Waiting> {
    const { root, config, env, groups, scratch } = this.context;
    const { child } = spawnChild(
      { command: pythonCommand(root, config), args: ["-u", HARNESS], cwd: root, env },
      groups,
    );
    const transcript = new Transcript(this.#track(child), root);
    void child.ended.then(onEnd);
    child.send({ token: child.token, root, file, scratch, paths: importableFolders(root, config) });
    const waiting = await untilReady(transcript, [], this.context);
    this.version ??= waiting.ready?.version;
    return waiting;
  }

  #track(child: Child): Child {
    this.#live.add(child);
    void child.ended.then(() => this.#live.delete(child));
    return child;
  }
}

/** Files under the same one get the same root folder and options from pytest. */
function configFolderOf(file: string, root: string): string {
  let folder = dirname(file);
  while (folder !== root && !PYTEST_CONFIGS.some((name) => existsSync(join(folder, name))))
    folder = dirname(folder);
  return folder;
}
