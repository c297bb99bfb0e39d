// Rides along in vitest's own command.
import { existsSync, realpathSync } from "node:fs";
import { dirname, join } from "node:path";
import { isMainThread } from "node:worker_threads";
import { joinRide } from "../../../child/javascript/runner/join-ride.js";
import { admitWorkers } from "../../../child/javascript/runner/own-workers.js";
import { VITEST } from "../package.js";
import type { Vitest } from "./api.js";
import { keepOutOfCache, OWN_WORKERS, vitestPrototype } from "./internals.js";
import { plugIn, refuseLeftOut } from "./plug-in.js";
import { ServerInputs } from "./server-inputs.js";

export async function ride(): Promise<void> {
  const script = process.argv[1]!;
  const folder = isMainThread && existsSync(script) && dirname(realpathSync(script)).replace(/\/dist$/, "");
  const joined = folder && existsSync(join(folder, "vitest.mjs")) && joinRide(VITEST, folder);
  if (!joined) return;
  const { listener, ticket } = joined;
  const server = new ServerInputs(listener);
  admitWorkers(server.inputs, OWN_WORKERS);
  // The command imports the same module later than this, so it finds the change made.
  const prototype = await server.inputs.unobserved(() => vitestPrototype(folder));
  // oxlint-disable-next-line typescript/unbound-method -- It is called on each instance.
  const { start } = prototype;
  prototype.start = async function (this: Vitest, filters = []) {
    if (this.mode === "benchmark") return start.call(this, filters);
    joined.started();
    keepOutOfCache(this, ticket.folder);
    plugIn(this, server, { folder, scratch: ticket.folder, handover: { ticket } });
    const result = await start.call(this, filters);
    if (listener.selects)
      for (const file of filters) if (!server.testFiles.has(file)) refuseLeftOut(server, file);
    joined.finished();
    return result;
  };
}
