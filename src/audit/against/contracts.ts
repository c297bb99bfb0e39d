// What became of the promises that an earlier commit made.
import type { Rewording } from "../../model/audit-report.js";
import { type Declaration, isDeprecated } from "../../model/declaration.js";
import type { Finding } from "../../model/graph.js";
import { finding } from "../finding.js";

export function withdrawnContracts(before: Declaration[], now: Declaration[]): Finding<string>[] {
  const [earlier, today] = [byId(before), byId(now)];
  const newcomers = new Map(
    now.filter(({ id }) => !earlier.has(id)).map((each) => [wordingOf(each), each.id]),
  );
  return [...earlier.values()].flatMap((contract): Finding<string> | [] => {
    if (isDeprecated(contract)) return [];
    const current = today.get(contract.id);
    if (current) {
      return isDeprecated(current)
        ? finding("contract-deprecated", current, "was a live contract, and is deprecated", "keep it live")
        : [];
    }
    const heir = newcomers.get(wordingOf(contract));
    const what = `was a live contract, and is gone${heir ? ` (renamed to ${heir}?)` : ""}`;
    return finding("contract-removed", contract, what, "restore it where the audit reads it");
  });
}

export function rewordedContracts(before: Declaration[], now: Declaration[]): Rewording[] {
  const earlier = byId(before);
  return [...byId(now).values()].flatMap((contract) => {
    const { id, file, line } = contract;
    const [was, after] = [wordingOf(earlier.get(id) ?? contract), wordingOf(contract)];
    return was === after ? [] : { id, file, line, before: was, after };
  });
}

function byId(contracts: Declaration[]): Map<string, Declaration> {
  return new Map(contracts.map((contract) => [contract.id, contract]));
}

function wordingOf({ fields: { given = "", then = "" } }: Declaration): string {
  return `given: ${given}; then: ${then}`.replace(/\s+/g, " ").normalize();
}
