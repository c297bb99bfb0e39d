// Refuses the checks that must not start.
import { provenBy, requirementsOf, UNKNOWN } from "../model/declaration.js";
import type { Check } from "../model/graph.js";
import type { Outcome } from "../model/outcome.js";
import type { Capabilities } from "./capabilities.js";
import type { Runner } from "./runner.js";
import { surfacesOf } from "./surfaces.js";

export interface RefusalRules {
  /** Ids of deprecated contracts. */
  deprecated: Set<string>;
  /** Surfaces that no check may touch. */
  deny: string[];
}

/** `twins` are the checks that name the same function, this one included: what one of them mutates, all do. */
export async function refusal(
  check: Check,
  twins: Check[],
  runner: Runner | string,
  rules: RefusalRules,
  capabilities: Capabilities,
): Promise<Outcome | undefined> {
  const proves = provenBy(check);
  if (proves.length > 0 && proves.every((id) => rules.deprecated.has(id))) {
    return { status: "SKIP", reason: "deprecated", message: "it proves only deprecated contracts" };
  }
  const deny = rules.deny.map((surface) => surface.toLowerCase());
  const denied = twins
    .flatMap(surfacesOf)
    .find((surface) => deny.includes(surface) || (surface === UNKNOWN && deny.length > 0));
  if (denied !== undefined) {
    return {
      status: "SKIP",
      reason: "denied",
      message: denied === UNKNOWN ? "it does not say what it mutates" : `it mutates ${denied}`,
    };
  }
  if (typeof runner === "string") return { status: "ERROR", reason: "unsupported", message: runner };
  const lacks = await Promise.all(
    requirementsOf(check).map((name) => capabilities.lack(name, check.file, runner)),
  );
  const message = lacks.filter(Boolean).join("\n");
  return message ? { status: "ERROR", reason: "requires", message } : undefined;
}
