// Gives a forked Python process the same shape as a spawned one. It reaches msdmd through a socket in the scratch folder.
import { createServer, type Server, type Socket } from "node:net";
import { join } from "node:path";
import type { Exit } from "../../../model/execution.js";
import type { RunContext } from "../../../executor/job.js";
import { Child, newIdentity } from "../../../executor/process/child.js";
import { markOf } from "../../../executor/process/strays.js";

/** What a child is known to have done once its parent is gone: nothing. */
const LOST: Exit = { code: null, signal: "the end of its parent process" };

type Greeting = (stream: string, pid: number, socket: Socket) => void;

export class ForkServer {
  readonly #address: string;
  readonly #server: Server;
  readonly #expected = new Map<string, Greeting>();

  constructor(readonly context: RunContext) {
    this.#address = join(context.scratch, `forks-${newIdentity().id}`);
    this.#server = createServer((socket) => this.#greet(socket)).listen(this.#address);
  }

  /** The fork waits for its first message. Undefined where the parent ended without making one. */
  fork(parent: Child): Promise<Child | undefined> {
    const identity = newIdentity();
    const { id, token } = identity;
    const exit = this.#exitOf(id, parent);
    parent.send({ type: "fork", id, token, mark: markOf(id), address: this.#address });
    return new Promise<Child | undefined>((resolve) => {
      const sockets = new Map<string, Socket>();
      this.#expected.set(token, (stream, pid, socket) => {
        if (sockets.set(stream, socket).size < 2) return;
        resolve(
          new Child(
            { ...identity, pid, channel: sockets.get("channel")!, outputs: [sockets.get("output")!], exit },
            this.context.groups,
          ),
        );
      });
      void exit.then(() => resolve(undefined));
    }).finally(() => this.#expected.delete(token));
  }

  close(): void {
    this.#server.close();
  }

  #exitOf(id: string, parent: Child): Promise<Exit> {
    return new Promise((resolve) => {
      const stopListening = parent.listen((message) => {
        if (message.type !== "reaped" || message.id !== id) return;
        stopListening();
        resolve({ code: message.code, signal: message.signal });
      });
      void parent.ended.then(() => resolve(LOST));
    });
  }

  /** A fork says one short line on each of its two connections, and no more until it is spoken to. */
  #greet(socket: Socket): void {
    socket.on("error", () => {});
    socket.once("data", (chunk: Buffer) => {
      socket.pause();
      const [token = "", stream = "", pid] = chunk.toString().trim().split(" ");
      const greeting = this.#expected.get(token);
      if (greeting) greeting(stream, Number(pid), socket);
      else socket.destroy();
    });
  }
}
