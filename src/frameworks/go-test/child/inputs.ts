// Reports what a package's results depend on: the files that were compiled, and what its tests opened.
import { existsSync, readFileSync } from "node:fs";
import { resolve } from "node:path";
import type { Ride } from "../../../child/javascript/ride.js";
import { earlierRead, stampOf } from "../../../child/javascript/observe.js";
import { STAMPS } from "../../../model/protocol/observation.js";
import type { GoPackage } from "./package.js";

/** Call it before the binary runs. */
export function observeBuild({ send, plan }: Ride, { sources, isUnwatched }: GoPackage): void {
  if (isUnwatched) send({ type: "observed", how: "everything" });
  for (const path of sources) if (path.startsWith(`${plan.top}/`)) send(earlierRead(path));
}

/** The log is the one that the go command keeps its own cache of results by. */
export function observeRun({ send }: Ride, log: string): void {
  if (!existsSync(log)) return send({ type: "observed", how: "everything" });
  let folder = process.cwd();
  for (const line of readFileSync(log, "utf8").split("\n")) {
    const [, action, name = ""] = /^(\w+) (.*)$/.exec(line) ?? [];
    const path = resolve(folder, name);
    if (action === "chdir") folder = path;
    else if (action === "open" && stampOf(path) === STAMPS.folder)
      send({ type: "observed", how: "listed", path });
    else if (action === "open" || action === "stat") send(earlierRead(path));
  }
}
