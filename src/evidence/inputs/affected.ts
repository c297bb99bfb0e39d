// Tells whether a change to some files could have changed a result, from the inputs that the result recorded.
import { type InputGroup, splitKey } from "../receipts/receipt.js";
import { holdsFile } from "./freshness.js";
import { nameKeyOf } from "./module-names.js";
import { nameOf, parentOf } from "./paths.js";
import { settingsIn } from "./settings.js";
import type { UnobservedFiles } from "./unobserved.js";

/** The files may have been added, edited or deleted, so one that is gone counts by what it would have been. */
export function isAffected(
  group: InputGroup,
  paths: readonly string[],
  unobserved: UnobservedFiles,
): boolean {
  const [marker = ""] = Object.keys(group);
  const [kind] = splitKey(marker);
  const isInSet = (path: string): boolean =>
    kind === "everything"
      ? !unobserved.isIgnoredForUnwatched(path)
      : (kind === "tracked" || kind === "outside") && unobserved.belongsTo(marker, path);
  return paths.some(
    (path) =>
      holdsFile(group, path) ||
      (nameKeyOf(path) ?? "") in group ||
      `listing:${parentOf(path)}` in group ||
      (`settings:${parentOf(path)}` in group && settingsIn([nameOf(path)]).length > 0) ||
      isInSet(path),
  );
}
