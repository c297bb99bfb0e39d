// What became of the promises that an earlier commit made.
import type { Rewording } from "../../model/reports/audit.js";
import { type Declaration, isDeprecated, listOf, requirementsOf } from "../../model/declaration.js";
import type { Finding } from "../../model/graph.js";
import { finding } from "../finding.js";
import { type Differences, factOf, noDifferences } from "./differences.js";

export function contractDifferences(before: Declaration[], now: Declaration[]): Differences {
  const found = noDifferences();
  const [earlier, today] = [liveById(before), byId(now)];
  const added = [...liveById(now).values()].filter(({ id }) => !earlier.has(id));
  const heirs = new Map(added.map((each) => [wordingOf(each), each.id]));
  for (const contract of added) found.facts.push(factOf("promise-added", contract, wordingOf(contract)));
  for (const contract of earlier.values()) {
    const current = today.get(contract.id);
    if (current && !isDeprecated(current)) {
      found.listed.push(...narrowings(contract, current));
      continue;
    }
    const heir = heirs.get(wordingOf(contract));
    const gone = `was a live contract, and is gone${heir ? ` (renamed to ${heir}?)` : ""}`;
    found.refused.push(
      current
        ? finding("contract-deprecated", current, "was a live contract, and is deprecated", "keep it live")
        : finding("contract-removed", contract, gone, "restore it where the audit reads it"),
    );
    found.facts.push(
      factOf("promise-removed", current ?? contract, current ? "deprecated" : wordingOf(contract)),
    );
  }
  return found;
}

export function rewordedContracts(before: Declaration[], now: Declaration[]): Rewording[] {
  const earlier = byId(before);
  return [...byId(now).values()].flatMap((contract) => {
    const { id, file, line } = contract;
    const [was, after] = [wordingOf(earlier.get(id) ?? contract), wordingOf(contract)];
    return was === after ? [] : { id, file, line, before: was, after };
  });
}

/** Of two with one id, the last stands; the duplicate is a gap of its own. */
export function liveById(contracts: Declaration[]): Map<string, Declaration> {
  return byId(contracts.filter((contract) => !isDeprecated(contract)));
}

/** `since` is the one field that nothing is judged by. */
function narrowings(before: Declaration, now: Declaration): Finding<string>[] {
  const lost = (itemsOf: (contract: Declaration) => string[]): string =>
    itemsOf(before)
      .filter((item) => !itemsOf(now).includes(item))
      .join(", ");
  const [required, classes] = [lost(requirementsOf), lost(({ fields }) => listOf(fields["class"]))];
  const changes = [
    [
      "requirement-dropped",
      required && `does not require ${required} any more`,
      "their rungs do not cap its own",
    ],
    [
      "class-dropped",
      classes && `has left the class ${classes}`,
      "what selects by that class passes it over",
    ],
    [
      "contract-moved",
      before.file !== now.file && `has moved from ${before.file}`,
      "what selects by that path passes it over",
    ],
  ] as const;
  return changes.flatMap(([kind, what, effect]) => (what ? finding(kind, now, what, effect) : []));
}

function byId(contracts: Declaration[]): Map<string, Declaration> {
  return new Map(contracts.map((contract) => [contract.id, contract]));
}

export function wordingOf({ fields: { given = "", then = "" } }: Declaration): string {
  return `given: ${given}; then: ${then}`.replace(/\s+/g, " ").normalize();
}
