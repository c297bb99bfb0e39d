// How a runner's own process takes up the ride that it was started in, and goes from batch to batch if it stays warm.
import { readFileSync } from "node:fs";
import type { Socket } from "node:net";
import { newRunnerId } from "../../../../child/javascript/ride.js";
import type { RunnerPackage } from "../installation.js";
import { CurrentRide } from "./current-ride.js";
import { type BatchOrder, CONTROL_DESCRIPTOR, WARM_FOLDER, type WarmReply } from "./order.js";
import { MissingInterface } from "./required.js";

/** `folder` is that of the runner's package. Undefined where there is no ride, or the version is not supported. */
export function joinRide({ name, oldest, newest }: RunnerPackage, folder: string): JoinedRide | undefined {
  const { MSDMD_RIDE: rideFolder = "", [WARM_FOLDER]: warmFolder } = process.env;
  // A runner that one of the tests starts is part of that test, and must be left as it is.
  delete process.env["MSDMD_RIDE"];
  delete process.env[WARM_FOLDER];
  const { version } = JSON.parse(readFileSync(`${folder}/package.json`, "utf8")) as { version: string };
  const isSupported = parseInt(version) >= oldest && parseInt(version) <= newest;
  const ride = isSupported && CurrentRide.open({ runner: newRunnerId(), folder: rideFolder });
  return ride ? new JoinedRide(ride, name, version, warmFolder) : undefined;
}

export class JoinedRide {
  /** The present batch of a warm process. */
  order: BatchOrder | undefined;
  #control: { socket: Socket; lines: AsyncIterator<string> } | undefined;
  #hasStarted = false;
  #hasCrashed = false;

  constructor(
    readonly ride: CurrentRide,
    readonly name: string,
    readonly version: string,
    readonly warmFolder: string | undefined,
  ) {
    process.on(
      "uncaughtExceptionMonitor",
      () => (this.#hasCrashed ||= process.listenerCount("uncaughtException") === 0),
    );
    process.on("exit", () => {
      for (const file of ride.selects && !this.#hasStarted ? ride.files : [])
        ride.refuse(file, "load", `${name} did not get past its configuration; its output says why`);
    });
  }

  /** A folder for the plug-in's own files. */
  get scratch(): string {
    return this.warmFolder ?? this.ride.ticket.folder;
  }

  /** Call it once the runner turns out to be running tests, and not listing them or printing its help. */
  async start(): Promise<void> {
    if (this.warmFolder) this.order = await this.#nextOrder();
    this.#announce();
  }

  /**
   * Ends a warm process's batch with this exit code, and waits for the next one. `refresh` drops what is kept of the
   * files that have changed, and returns false where only a new process would see a change.
   */
  async nextBatch(code: number, refresh: (order: BatchOrder) => boolean): Promise<void> {
    this.ride.send({ type: "runner-ended" });
    this.#reply({ type: "done", code });
    this.order = await this.#nextOrder();
    this.ride.moveToNextBatch();
    if (!refresh(this.order)) process.kill(process.pid, "SIGKILL");
    process.exitCode = undefined;
    this.#reply({ type: "accepted" });
    this.#announce();
  }

  /** Call it once the runner has its last results. An error before the process exits still counts against them. */
  finish(): void {
    process.once("exit", () => this.#hasCrashed || this.ride.send({ type: "runner-ended" }));
  }

  /** Where the plug-in could not be put in place: refuses this runner's checks, and lets a user's command go on. */
  giveUp(error: unknown): void {
    if (!(error instanceof MissingInterface)) throw error;
    const { ride, name } = this;
    const isOwn = (file: string): boolean =>
      file.startsWith(`${process.cwd()}/`) &&
      ride.plannedIn(file).some(({ target }) => target.framework === name || target.framework === "globals");
    this.#announce();
    for (const file of ride.files)
      if (ride.selects || isOwn(file)) ride.refuse(file, "unsupported", `${name}: ${error.message}`);
    this.finish();
    if (ride.selects) process.exit(1);
  }

  #announce(): void {
    this.#hasStarted = true;
    this.ride.send({ type: "runner-started", versions: { [this.name]: this.version } });
  }

  async #nextOrder(): Promise<BatchOrder> {
    if (!this.#control) {
      const socket = new (process.getBuiltinModule("node:net").Socket)({ fd: CONTROL_DESCRIPTOR });
      const lines = process.getBuiltinModule("node:readline").createInterface(socket)[Symbol.asyncIterator]();
      this.#control = { socket, lines };
    }
    const { socket, lines } = this.#control;
    // Only the wait for an order keeps the process alive, so that a batch sees the event loop run empty.
    socket.ref();
    const line = await lines.next();
    socket.unref();
    if (line.done) process.exit(0);
    return JSON.parse(line.value) as BatchOrder;
  }

  #reply(reply: WarmReply): void {
    this.#control!.socket.write(`${JSON.stringify(reply)}\n`);
  }
}
