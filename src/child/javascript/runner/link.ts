// A process's line to msdmd, and the guards that every process of a runner needs.
import type { ChildMessage } from "../../../model/protocol.js";
import type { RunnerRequest } from "./request.js";
import { readLine, writeLine } from "../wire.js";
import { thrownBy } from "./failures.js";

export const CHANNEL = 3;

export class Link {
  constructor(
    readonly request: RunnerRequest,
    readonly descriptor: number,
  ) {
    // Output that Node queued would fill memory, and be lost in a kill.
    for (const stream of [process.stdout, process.stderr])
      (stream as { _handle?: { setBlocking?(blocking: boolean): void } })._handle?.setBlocking?.(true);
  }

  /** For the process that msdmd started. */
  static open(): Link {
    return new Link(readLine<RunnerRequest>(CHANNEL), CHANNEL);
  }

  readonly send = (message: ChildMessage): void => writeLine(this.descriptor, this.request.token, message);

  trouble(context: string, error: unknown): void {
    this.send({ type: "trouble", thrown: thrownBy(error, context) });
  }

  loadFailed(error: unknown): void {
    this.send({ type: "load-failed", thrown: thrownBy(error) });
  }

  /** Ends every check that this process was given, none of which can run. */
  refuse(reason: "not-run" | "unsupported", message: string): void {
    for (const { key } of this.request.targets)
      this.send({ type: "end", key, outcome: { status: "ERROR", reason, message } });
  }

  /** Both runners can be told to overlook these, and both do once the test has a listener of its own. */
  reportStrayErrors(): void {
    process.on("uncaughtException", (error) => this.trouble("uncaught exception: ", error));
    process.on("unhandledRejection", (error) => this.trouble("a rejection that nobody awaited: ", error));
  }

  /** Runs the runner, and then ends the process whatever is still open in it, as the runner's own command would. */
  async drive(run: () => Promise<boolean>): Promise<void> {
    const { exit } = process;
    process.exit = (code): never => {
      const { frames } = thrownBy(new Error());
      this.send({ type: "trouble", thrown: { message: `process.exit(${code ?? ""}) was called`, frames } });
      return exit.call(process, code);
    };
    process.once("beforeExit", () =>
      this.send({ type: "trouble", thrown: { message: "a promise never settled", frames: [] } }),
    );
    process.execArgv = [];
    const isClean = await run().catch((error: unknown) => {
      this.loadFailed(error);
      console.error(error);
      return false;
    });
    exit.call(process, isClean && !process.exitCode ? 0 : 1);
  }
}
