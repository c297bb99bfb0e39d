// Refuses a sparse checkout to the commands that would take a file which is not on disk for a deleted one.
import { lstatSync } from "node:fs";
import { markerOf } from "../../languages/index.js";
import { UsageError } from "../../model/usage-error.js";
import type { Repository } from "./repository.js";

/** Files that can hold no declaration, such as images, may be left out. */
export function requireWholeCheckout({ read, top, prefix }: Repository, otherwise = ""): void {
  const missing = read(["ls-files", "-z", "-t", "--", prefix || "."])
    .split("\0")
    .flatMap((row) => (row.startsWith("S ") ? row.slice(2) : []))
    .filter((path) => markerOf(path) || path.startsWith(`${prefix}msdmd.`))
    .filter((path) => !lstatSync(`${top}/${path}`, { throwIfNoEntry: false }));
  if (missing.length === 0) return;
  const more = missing.length > 1 ? ` and ${missing.length - 1} more` : "";
  throw new UsageError(
    `this checkout is sparse, and lacks ${missing[0]}${more}, which would count as deleted; run \`git sparse-checkout disable\`${otherwise}`,
  );
}
