// Reads a check's `mutates`: what it touches, and which of that other checks could feel.
import { type Declaration, listOf, UNKNOWN } from "../model/declaration.js";

const PRIVATE = /^(?:none|tempdir|temporary_path|filesystem_read|process.*)$/;

/** A check that does not say counts as `hmmm`, which may be anything. */
export function surfacesOf({ fields }: Declaration): string[] {
  return listOf((fields["mutates"] || UNKNOWN).toLowerCase()).filter((surface) => surface !== "none");
}

export function sharedSurfacesOf(check: Declaration): string[] {
  const isTemporary = listOf(check.fields["cleanup"]?.toLowerCase()).includes("tempdir_teardown");
  return surfacesOf(check).filter(
    (surface) => !PRIVATE.test(surface) && !(surface === "filesystem" && isTemporary),
  );
}
