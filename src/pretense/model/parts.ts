// Checks a transition as it is defined, since a JavaScript caller has no compiler to do so.
import { Domain } from "../domains/domain.js";
import { ModelError, refuseUnknownKeys } from "../errors.js";
import { isError, show } from "../values/show.js";

export type Callback = (...args: unknown[]) => unknown;

export interface Parts {
  weight?: number;
  requires?: Callback;
  args?: readonly (Domain<unknown> | Callback)[];
  returns?: unknown;
  raises?: unknown;
  update?: Callback;
  ensures?: Callback;
}

const SEEDING_KEYS = ["weight", "requires", "args", "update"];
const KEYS = ["name", ...SEEDING_KEYS, "returns", "raises", "ensures"];

export function checkedParts(name: string, given: unknown, onlySeeds: boolean): Parts {
  const where = `transition ${show(name).replaceAll("'", '"')}`;
  const refuse = (problem: string): never => {
    throw new ModelError(`${where} ${problem}`);
  };
  if (typeof name !== "string" || typeof given !== "object" || given === null)
    refuse("needs a name and an object");
  const parts = given as Parts;
  refuseUnknownKeys(where, parts, onlySeeds ? SEEDING_KEYS : KEYS);
  if ("returns" in parts && "raises" in parts) refuse("has both returns and raises; make it two transitions");
  if ("raises" in parts && typeof parts.raises !== "function" && !isError(parts.raises)) {
    refuse("needs as raises an error, its class, or a function that gives one");
  }
  if (!Number.isFinite(parts.weight ?? 1) || (parts.weight ?? 1) <= 0) refuse("needs a weight above 0");
  for (const key of ["requires", "update", "ensures"] as const) {
    if (key in parts && typeof parts[key] !== "function") refuse(`needs a function as ${key}`);
  }
  const args = parts.args ?? [];
  if (!Array.isArray(args) || !args.every((arg) => arg instanceof Domain || typeof arg === "function")) {
    refuse(
      "needs as args a list of domains, or of functions that give one; for a fixed value use oneOf(value)",
    );
  }
  return parts;
}
