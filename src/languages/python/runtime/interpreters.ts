// Starts Python once, with the runner and its plug-ins loaded and nothing of the project's. Test files are forked from it.
import { join } from "node:path";
import type { ChildMessage } from "../../../model/protocol/child.js";
import type { Job, RunContext } from "../../../executor/job.js";
import type { Ending } from "../../../executor/judge.js";
import { type Child, spawnChild } from "../../../executor/process/child.js";
import { watch } from "../../../executor/supervise.js";
import { Transcript } from "../../../executor/transcript.js";
import { importableFolders } from "../host.js";
import { ForkServer } from "./fork-server.js";
import { MAIN_SCRIPT } from "./installation.js";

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
  #shared: Promise<Waiting> | undefined;
  #settled: Waiting | undefined;
  readonly #live = new Set<Child>();

  constructor(
    readonly command: string,
    readonly servingArguments: string[],
    readonly context: RunContext,
  ) {
    this.forks = new ForkServer(context);
  }

  /** A new process that has loaded the jobs' file, and no other. */
  async load(jobs: Job[]): Promise<Waiting> {
    const { root } = this.context;
    const file = join(root, jobs[0]!.file);
    const shared = (this.#settled = await (this.#shared ??= this.#startShared(file)));
    if (!shared.ready) return shared;

    const fork = shared.ready.canFork ? await this.forks.fork(shared.transcript.child) : undefined;
    const own = fork ? undefined : await this.#start(file);
    if (own?.ending) return own;
    const transcript = fork ? new Transcript(this.#track(fork), root, shared.transcript) : own!.transcript;
    transcript.child.send({
      type: "load",
      file,
      targets: jobs.map(({ key, target }) => ({ key, target })),
    });
    return untilReady(transcript, jobs, this.context);
  }

  /** The shared process has read the runner's settings, and may have loaded plug-ins of the project's. */
  async invalidate(files: readonly string[]): Promise<void> {
    const shared = this.#settled;
    if (!shared?.transcript.observed().read.some((each) => files.includes(each))) return;
    this.#shared = this.#settled = undefined;
    await shared.transcript.child.kill();
  }

  async close(): Promise<void> {
    await Promise.all([...this.#live].map((child) => child.kill().then(() => child.ended)));
    this.forks.close();
  }

  #startShared(file: string): Promise<Waiting> {
    const started = this.#start(file);
    void started
      .then(({ transcript }) => transcript.child.ended)
      .then(() => {
        if (this.#shared === started) this.#shared = undefined;
      });
    return started;
  }

  #start(file: string): Promise<Waiting> {
    const { root, top, config, env, groups, scratch } = this.context;
    const { child } = spawnChild(
      { command: this.command, args: ["-u", MAIN_SCRIPT, "serve", ...this.servingArguments], cwd: root, env },
      groups,
    );
    const transcript = new Transcript(this.#track(child), root);
    child.send({ token: child.token, top, file, scratch, paths: importableFolders(root, config) });
    return untilReady(transcript, [], this.context);
  }

  #track(child: Child): Child {
    this.#live.add(child);
    void child.ended.then(() => this.#live.delete(child));
    return child;
  }
}
