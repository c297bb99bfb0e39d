// Finds the checks that a falsifier should leave alone: those of unrelated contracts in the same module.
import { type Declaration, isDeprecated, provenBy, requirementsOf } from "../../model/declaration.js";
import type { Check } from "../../model/graph.js";
import { groupBy } from "../../model/lists/group-by.js";
import type { Falsifier } from "../../model/mutation.js";
import { once } from "../once.js";

// === CONTRACTS ===
// id: only_unrelated_contracts_make_blunt
//   given: contracts of one module, some sharing a check or a `requires` path with the falsified one or named in `also`
//   then: the checks of the others, and of no more, decide whether the falsifier is blunt
//   class: evidence
// === END CONTRACTS ===

export function checksByContract(checks: Check[]): (contractId: string) => Check[] {
  const claims = groupBy(
    checks.flatMap((check) => provenBy(check).map((id) => ({ id, check }))),
    ({ id }) => id,
  );
  return (id) => claims.get(id)?.map(({ check }) => check) ?? [];
}

export class Neighbourhood {
  readonly #byFile: Map<string, Declaration[]>;
  readonly #byId: Map<string, Declaration[]>;

  constructor(
    contracts: Declaration[],
    readonly checksOf: (contractId: string) => Check[],
  ) {
    this.#byFile = groupBy(contracts, ({ file }) => file);
    this.#byId = groupBy(contracts, ({ id }) => id);
  }

  /**
   * The module is the one that declares the contract, and any that the falsifier edits. `restsOn` has the ids of the
   * contracts whose declarations and checks decide the answer.
   */
  of(
    contract: Declaration,
    { also }: Pick<Falsifier, "also">,
    edited: string[],
  ): { unrelated: { check: Check; contracts: string[] }[]; restsOn: string[] } {
    const own = new Set(this.checksOf(contract.id));
    const others = [...new Set([contract.file, ...edited])]
      .flatMap((file) => this.#byFile.get(file) ?? [])
      .filter((other) => other.id !== contract.id && !isDeprecated(other))
      .map(({ id }) => id);
    const isRelated = (id: string): boolean =>
      also.includes(id) ||
      this.#required(contract.id).has(id) ||
      this.#required(id).has(contract.id) ||
      this.checksOf(id).some((check) => own.has(check));
    const claims = others.flatMap((id) =>
      isRelated(id) ? [] : this.checksOf(id).map((check) => ({ id, check })),
    );
    const unrelated = [...groupBy(claims, ({ check }) => (check.target ? check : undefined))];
    const restsOn = new Set([contract.id, ...others].flatMap((id) => [...this.#required(id)]));
    restsOn.delete(contract.id);
    return {
      unrelated: unrelated.map(([check, claimed]) => ({ check, contracts: claimed.map(({ id }) => id) })),
      restsOn: [...restsOn],
    };
  }

  /** The contract, and all that it requires, however indirectly. */
  readonly #required = once((start: string): Set<string> => {
    const ids = new Set([start]);
    for (const id of ids) for (const next of this.#byId.get(id)?.flatMap(requirementsOf) ?? []) ids.add(next);
    return ids;
  });
}
