// Reports what a package's results depend on: the files that were compiled, and what its tests opened.
import { existsSync, readFileSync, statSync } from "node:fs";
import { resolve } from "node:path";
import type { Ride } from "../../../child/javascript/ride.js";
import type { GoPackage } from "./package.js";

/** A file that only a build tag brought in may import packages that the listing does not know of. */
export function observeBuild(
  { send, plan }: Ride,
  { sources, startsProcesses }: GoPackage,
  ranUnlistedFile: boolean,
): void {
  if (startsProcesses || ranUnlistedFile) send({ type: "observed", how: "everything" });
  for (const path of sources)
    if (path.startsWith(`${plan.top}/`)) send({ type: "observed", how: "read", path });
}

/** The log is the one that the go command keeps its own cache of results by. */
export function observeRun({ send }: Ride, log: string): void {
  if (!existsSync(log)) return send({ type: "observed", how: "everything" });
  let folder = process.cwd();
  for (const line of readFileSync(log, "utf8").split("\n")) {
    const [, action, name = ""] = /^(\w+) (.*)$/.exec(line) ?? [];
    const path = resolve(folder, name);
    if (action === "getenv") send({ type: "observed", how: "variable", name });
    else if (action === "chdir") folder = path;
    else if (action !== undefined) {
      const isListing = action === "open" && statSync(path, { throwIfNoEntry: false })?.isDirectory();
      send({ type: "observed", how: isListing ? "listed" : "read", path });
    }
  }
}
