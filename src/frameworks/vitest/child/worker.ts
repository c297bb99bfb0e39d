// What one of vitest's workers keeps from file to file: its listener, and what it has been seen to use.
import { readFileSync } from "node:fs";
import { fileURLToPath } from "node:url";
import { isMainThread } from "node:worker_threads";
import { isProjectFile } from "../../../child/javascript/callers.js";
import { Inputs } from "../../../child/javascript/runner/inputs.js";
import { CHANNEL, Link } from "../../../child/javascript/runner/link.js";
import {
  type RunnerListener,
  rideListener,
  type RideTicket,
} from "../../../child/javascript/runner/listener.js";
import type { RunnerRequest } from "../../../child/javascript/runner/request.js";
import type { Observation } from "../../../model/protocol/child.js";
import { evaluatedFiles } from "./internals.js";

/** From vitest's own process. With a `socket`, the worker rehearses one request after another. */
export type Handover = { ticket: RideTicket } | { requestFile: string; descriptor: number; socket?: string };

type LoadHook = (
  url: string,
  context: object,
  next: (url: string, context: object) => { source?: unknown },
) => object;

export class VitestWorker {
  readonly listener: RunnerListener;
  readonly #inputs: Inputs;
  readonly #observations: Observation[] = [];
  #file: string | undefined;
  #requests: { ask(): void; lines: AsyncIterator<string> } | undefined;

  constructor(readonly handover: Handover) {
    this.listener = "ticket" in handover ? rideListener(handover.ticket)! : linkTo(handover);
    this.#inputs = new Inputs(this.listener.top, (observation) => {
      this.#observations.push(observation);
      this.#report(observation);
    });
  }

  /** Modules can outlive a file, so each file of a worker depends on all that the earlier ones used. */
  beginFile(file: string): void {
    this.#file = this.listener.plannedIn(file).length > 0 && !("socket" in this.handover) ? file : undefined;
    for (const observation of this.#observations) this.#report(observation);
  }

  /** `isNative`: vitest leaves all loading to Node. */
  endFile(realm: object, isNative: boolean): void {
    if (this.#file === undefined) return;
    const modules = evaluatedFiles(realm).filter(({ file }) => isProjectFile(this.listener.top, file));
    for (const { file } of modules) this.#inputs.note("read", file);
    this.#inputs.noteRequired();
    if (isNative || !("ticket" in this.handover) || modules.some((each) => each.isNative))
      this.#inputs.noteLoadedScripts(true);
  }

  /** In a worker that rehearses, waits for the next request, and resolves to the files that have changed. */
  async nextRehearsal(): Promise<string[] | undefined> {
    if (!("socket" in this.handover) || !(this.listener instanceof Link)) return undefined;
    if (!this.#requests) {
      const socket = process.getBuiltinModule("node:net").connect(this.handover.socket!);
      const lines = process.getBuiltinModule("node:readline").createInterface(socket)[Symbol.asyncIterator]();
      this.#requests = { ask: () => socket.write("?"), lines };
    }
    this.#requests.ask();
    this.listener.begin(JSON.parse((await this.#requests.lines.next()).value as string) as RunnerRequest);
    return this.listener.request.changed;
  }

  /** Where vite does not load the test file, Node is made to append the line that hands over its functions. */
  exposeNatively(): void {
    if (!(this.listener instanceof Link) || !this.listener.request.exposure) return;
    const { file, exposure } = this.listener.request;
    const load: LoadHook = (url, context, next) => {
      const loaded = next(url, context);
      if (!url.startsWith("file:") || fileURLToPath(url) !== file) return loaded;
      return { ...loaded, source: Buffer.from(loaded.source as string).toString() + exposure };
    };
    (Reflect.get(process.getBuiltinModule("node:module"), "registerHooks") as (hooks: object) => void)({
      load,
    });
  }

  #report(observation: Observation): void {
    if (this.#file !== undefined) this.listener.send({ ...observation, files: [this.#file] });
    // A rehearsal that has written a file or started a process has soiled the worker.
    else if ("socket" in this.handover && /written|everything/.test(observation.how))
      this.listener.send(observation);
  }
}

function linkTo({ requestFile, descriptor }: { requestFile: string; descriptor: number }): Link {
  const request = JSON.parse(readFileSync(requestFile, "utf8")) as RunnerRequest;
  const link = new Link(request, isMainThread ? descriptor : CHANNEL);
  link.reportStrayErrors();
  return link;
}
