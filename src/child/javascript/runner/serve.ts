// The life of a process that msdmd started: it serves one request, or one after another where it stays warm.
import { readLine } from "../wire.js";
import { thrownBy } from "./failures.js";
import { CHANNEL, Link } from "./link.js";
import type { RunnerRequest } from "./request.js";

export interface Service {
  /** Runs the link's present request. False where the runner's own command would have exited 1. */
  run(): Promise<boolean>;
  /** Whether the last run left the process as good as a fresh one. */
  canStay(): boolean;
  /** Drops what is kept of the files that have changed. False where only a fresh process would see the change. */
  refresh(): boolean;
  close(): Promise<void>;
}

/** Ends the process whatever is still open in it, as the runner's own command would. */
export async function serve(open: (link: Link) => Promise<Service>): Promise<void> {
  const link = new Link(readLine<RunnerRequest>(CHANNEL), CHANNEL);
  const { exit } = process;
  process.exit = (code): never => {
    const { frames } = thrownBy(new Error());
    link.write({ type: "trouble", thrown: { message: `process.exit(${code ?? ""}) was called`, frames } });
    return exit.call(process, code);
  };
  process.once("beforeExit", () =>
    link.write({ type: "trouble", thrown: { message: "a promise never settled", frames: [] } }),
  );
  process.execArgv = [];
  try {
    const service = await open(link);
    let isClean = await service.run();
    while (link.request.staysWarm && service.canStay()) {
      awaitRequest(link);
      // msdmd gives a request that met with silence to a fresh process.
      if (!service.refresh()) exit.call(process, 0);
      process.exitCode = undefined;
      isClean = await service.run();
    }
    await service.close();
    exit.call(process, isClean && !process.exitCode ? 0 : 1);
  } catch (error) {
    link.write({ type: "load-failed", thrown: thrownBy(error) });
    console.error(error);
    exit.call(process, 1);
  }
}

/** Tells msdmd that the present request is done with, and blocks until the next has come. */
export function awaitRequest(link: Link): void {
  link.write({ type: "ready", canFork: false });
  link.begin(readLine<RunnerRequest>(CHANNEL));
}
