// What one of vitest's workers keeps from file to file: its ride, and what it has been seen to use.
import { fileURLToPath } from "node:url";
import { isProjectFile } from "../../../child/javascript/callers.js";
import { CurrentRide, type RideTicket } from "../../../languages/javascript/runner/child/current-ride.js";
import { Inputs } from "../../../languages/javascript/runner/child/inputs.js";
import type { Observation } from "../../../model/protocol/ride.js";
import { evaluatedFiles } from "./internals.js";

/** From vitest's own process. */
export interface Handover {
  ticket: RideTicket;
  /** The folder that holds the module of msdmd's runner. */
  scratch: string;
  /** Where a worker that is used for batch after batch asks for the next. */
  socket: string | undefined;
}

type LoadHook = (
  url: string,
  context: object,
  next: (url: string, context: object) => { source?: unknown },
) => object;

export class VitestWorker {
  readonly ride: CurrentRide;
  readonly #inputs: Inputs;
  readonly #observations: Observation[] = [];
  #file: string | undefined;
  #server: { ask(): void; lines: AsyncIterator<string> } | undefined;

  constructor(readonly handover: Handover) {
    this.ride = CurrentRide.open(handover.ticket)!;
    this.#inputs = new Inputs(this.ride.top, (observation) => {
      this.#observations.push(observation);
      this.#report(observation);
    });
  }

  /** Modules can outlive a file, so each file of a worker depends on all that the earlier ones used. */
  beginFile(file: string): void {
    this.#file = this.ride.plannedIn(file).length > 0 ? file : undefined;
    for (const observation of this.#observations) this.#report(observation);
  }

  /** `isNative`: vitest leaves all loading to Node. */
  endFile(realm: object, isNative: boolean): void {
    if (this.#file === undefined || this.handover.socket) return;
    const modules = evaluatedFiles(realm).filter(({ file }) => isProjectFile(this.ride.top, file));
    for (const { file } of modules) this.#inputs.note("read", file);
    this.#inputs.noteRequired();
    if (isNative || modules.some((each) => each.isNative)) this.#inputs.noteLoadedScripts(true);
  }

  /** In a reused worker that has run a batch: waits for the next, and resolves to the files whose text differs. */
  async nextBatch(): Promise<string[] | undefined> {
    if (!this.handover.socket || this.#file === undefined) return undefined;
    if (!this.#server) {
      const socket = process.getBuiltinModule("node:net").connect(this.handover.socket);
      const lines = process.getBuiltinModule("node:readline").createInterface(socket)[Symbol.asyncIterator]();
      this.#server = { ask: () => socket.write("?"), lines };
    }
    this.#server.ask();
    const changed = JSON.parse((await this.#server.lines.next()).value as string) as string[];
    this.ride.moveToNextBatch();
    return changed;
  }

  /** Where vite does not load the test file, Node is made to append the line that hands over its functions. */
  exposeNatively(file: string): void {
    const exposure = this.ride.exposureFor(file);
    if (!exposure) return;
    const load: LoadHook = (url, context, next) => {
      const loaded = next(url, context);
      if (!url.startsWith("file:") || fileURLToPath(url) !== file) return loaded;
      return { ...loaded, source: Buffer.from(loaded.source as string).toString() + exposure };
    };
    (Reflect.get(process.getBuiltinModule("node:module"), "registerHooks") as (hooks: object) => void)({
      load,
    });
  }

  /** A reused worker's results are no evidence, so only its side effects matter. */
  #report(observation: Observation): void {
    const matters = !this.handover.socket || /written|everything/.test(observation.how);
    if (this.#file !== undefined && matters) this.ride.send({ ...observation, files: [this.#file] });
  }
}
