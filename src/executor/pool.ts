// The one pool of workers, for `run` and `mutate` alike: who may start, and what ends every process afterwards.
import { setMaxListeners } from "node:events";
import { mkdtempSync, realpathSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import pLimit, { type LimitFunction } from "p-limit";
import { isUnder } from "../model/paths/folders.js";
import { UsageError } from "../model/usage-error.js";
import { Locks } from "./locks.js";
import { Groups } from "./process/groups.js";

/** A socket's path may be about a hundred bytes long at most. */
const LONGEST_SCRATCH_PARENT = 60;

export class Pool {
  /** A folder with no symbolic link in its path, which is removed however msdmd ends. */
  readonly scratch: string;
  readonly groups: Groups;
  /** Aborted by the caller's signal and by `close`. */
  readonly signal: AbortSignal;
  readonly #workers: LimitFunction;
  readonly #surfaces = new Locks();
  readonly #closing = new AbortController();

  constructor(
    readonly size: number,
    signal?: AbortSignal,
    name = "msdmd",
    /** A folder that the scratch folder must not lie in, since it is to be copied there. */
    copied?: string,
  ) {
    if (process.platform === "win32")
      throw new UsageError("running checks needs POSIX process groups; on Windows, use WSL");
    const temporary = realpathSync(tmpdir());
    const isUnfit =
      Buffer.byteLength(temporary) > LONGEST_SCRATCH_PARENT || (!!copied && isUnder(temporary, copied));
    const parent = isUnfit ? realpathSync("/tmp") : temporary;
    this.scratch = mkdtempSync(join(parent, `${name}-`));
    this.groups = new Groups(this.scratch);
    this.signal = AbortSignal.any([this.#closing.signal, ...(signal ? [signal] : [])]);
    this.#workers = pLimit(size);
    setMaxListeners(0, this.signal);
  }

  /** Waits until nothing else uses these surfaces and a worker is free. */
  schedule<Result>(surfaces: string[], work: () => Promise<Result>): Promise<Result> {
    return this.#surfaces.hold([...new Set(surfaces)], () => this.#workers(work));
  }

  /** Call it once the work has wound down. */
  close(): void {
    this.#closing.abort();
    this.groups.close();
    try {
      rmSync(this.scratch, { recursive: true, force: true });
    } catch {
      // A check left something that cannot be removed in its temporary folder.
    }
  }
}
