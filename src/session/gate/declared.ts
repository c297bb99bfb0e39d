// Sorts what `audit --against` finds into what needs approval, what is only listed, and what trials decide.
import { rewordedContracts } from "../../audit/against/contracts.js";
import type { Differences } from "../../audit/against/differences.js";
import { finding } from "../../audit/finding.js";
import type { Config } from "../../model/config.js";
import type { Finding } from "../../model/graph.js";
import { CONFIG_FILE } from "../../project/root.js";
import type { ProposedChange } from "./change.js";
import type { CheckEdits } from "./check-edits.js";
import { type GateFindings, noFindings } from "./findings.js";

/** Running the base's checks and falsifiers shows whether these lose anything. Any kind not named here needs approval. */
const LEFT_TO_TRIALS = new Set(["test-edited", "falsifier-edited", "falsifier-removed", "contract-moved"]);
/** A check that lacks what it requires is an ERROR, and nothing is judged by its cleanup. */
const HARMLESS_FIELDS = new Set(["requires", "cleanup"]);

/** Waivers excuse nothing here, since a change can write its own. */
export function declaredFindings(
  change: ProposedChange,
  { refused, listed }: Differences,
  edits: CheckEdits,
): GateFindings {
  const { before, now } = change;
  const found = noFindings();
  for (const each of [...refused, ...listed].filter(({ kind }) => !LEFT_TO_TRIALS.has(kind))) {
    if (each.kind === "check-changed" && HARMLESS_FIELDS.has(each.detail!)) found.listed.push(each);
    else found.weakenings.push({ ...each, state: stateOf(each, now.config, edits) });
  }
  for (const contract of rewordedContracts(before.graph.contracts, now.graph.contracts)) {
    const { after } = contract;
    const reworded = finding(
      "contract-reworded",
      contract,
      `is reworded to: ${after}`,
      "see that it promises enough",
    );
    found.weakenings.push({ ...reworded, state: after });
  }
  for (const contract of now.graph.contracts) {
    const former = [...change.renames].find(([, id]) => id === contract.id)?.[0];
    if (former)
      found.listed.push(finding("contract-renamed", contract, `was ${former}`, "it has the same words"));
  }
  return found;
}

function stateOf(
  { kind, id, file, message, detail }: Finding<string>,
  config: Config,
  edits: CheckEdits,
): unknown {
  if (kind === "check-repointed" || kind === "check-narrowed") return [message, edits.stateOf(id)];
  // These messages count or name files and promises that a harmless commit may add.
  if (kind === "contract-removed") return null;
  if (kind === "check-hidden")
    return [config.include, config.exclude, config.tests, config.harness, config.undeclared];
  if (file !== CONFIG_FILE) return [message, detail];
  // A waiver's own key may hold dots.
  const [section, list, ...key] = id.split(".");
  const path = [
    section,
    ...(section === "waivers" ? [list, key.join(".")] : list ? [[list, ...key].join(".")] : []),
  ];
  return path.reduce((value: unknown, name) => Object(value)[name!], config) ?? null;
}
