// Tries the change's own falsifiers and the base's on the new code, and those that are not caught there on the base.
import { liveById } from "../../audit/against/contracts.js";
import { partOf } from "../../audit/against/falsifiers.js";
import { finding } from "../../audit/finding.js";
import { type Declaration, provenBy } from "../../model/declaration.js";
import { groupBy } from "../../model/lists/group-by.js";
import type { Falsifier, FalsifierResult } from "../../model/mutation.js";
import type { GateReport } from "../../model/reports/gate.js";
import { type CheckResult, failsRun } from "../../model/reports/run.js";
import { EditableFiles } from "../../mutation/falsifiers/editable.js";
import type { Overlay } from "../../project/tree.js";
import type { Project } from "../reading/project.js";
import { tryContracts } from "../trials/try-contracts.js";
import { type ProposedChange, restored, unrestorable } from "./change.js";
import { entriesOf, type FalsifierEntry, newExcuses } from "./falsifier-entries.js";
import { type GateFindings, type GateFinding, noFindings } from "./findings.js";
import type { GateOptions } from "./options.js";
import type { OwnRun } from "./own-run.js";

// === CONTRACTS ===
// id: bases_falsifiers_judge_new_checks
//   given: a change that weakens a check, and replaces the falsifier that it no longer catches with an easier one
//   then: the gate tries the base's falsifier, and asks for approval
//   class: evidence
// === END CONTRACTS ===

/** The list that each goes into, its kind, what happened and the remedy. */
const FATES = {
  neverCaught: [
    "failures",
    "falsifier-missed",
    "has a falsifier that its checks do not catch",
    "strengthen a check",
  ],
  missedNow: [
    "failures",
    "falsifier-missed",
    "has a falsifier that its checks no longer catch",
    "strengthen a check",
  ],
  lost: [
    "weakenings",
    "falsifier-lost",
    "had a falsifier that its checks no longer catch",
    "see that this edit does not break the promise",
  ],
  notFollowed: [
    "weakenings",
    "falsifier-lost",
    "had a falsifier that cannot be followed onto the new code",
    "see that the promise is kept, and that a new falsifier breaks it in the same way",
  ],
  removed: [
    "weakenings",
    "falsifier-removed",
    "has lost a falsifier",
    "it is still caught, but no later change will be held to that",
  ],
  notCompared: [
    "weakenings",
    "falsifier-not-compared",
    "has a falsifier that is not caught, and the base could be tried only with this change's packages",
    "see that the base missed it too, or strengthen a check",
  ],
  missedBefore: [
    "listed",
    "falsifier-missed-before",
    "has a falsifier that the base's checks do not catch either",
    "strengthen a check",
  ],
  replaced: [
    "listed",
    "falsifier-replaced",
    "has another edit in place of a falsifier that is still caught",
    "later changes are held to the new edit alone",
  ],
  blunt: ["listed", "falsifier-blunt", "has a new falsifier that is blunt", "it earns no rung"],
} as const;

interface Tried {
  result: FalsifierResult;
  /** Why the contract's checks could try nothing. */
  obstacle: string | undefined;
  /** The contract has no check that runs here: each is skipped, or left out by --deny. */
  noCheckRan: boolean;
}

export async function falsifierFindings(
  change: ProposedChange,
  own: OwnRun,
  options: GateOptions,
): Promise<GateFindings & { counts: GateReport["falsifiers"] }> {
  const { before, now } = change;
  const found = noFindings();
  const claims = groupBy(
    now.graph.checks.flatMap((check) => provenBy(check).map((id) => ({ id, check }))),
    ({ id }) => id,
  );
  const checksOf = ({ id }: Declaration): Declaration[] => claims.get(id)?.map(({ check }) => check) ?? [];
  const live = [...liveById(now.graph.contracts).values()];
  const falsified = live.filter(({ id }) => before.falsifiers.has(id) || now.falsifiers.has(id));
  const affected = falsified.filter(
    (contract) => options.all || isAffected(contract, checksOf(contract), change, own),
  );
  const editable = { earlier: new EditableFiles(before), today: new EditableFiles(now) };
  const resultsOf = (contract: Declaration): CheckResult[] =>
    checksOf(contract).flatMap(({ id }) => own.results.get(id) ?? []);
  // A check that fails has failed the gate already, and can catch nothing.
  const entries = affected
    .filter((contract) => !resultsOf(contract).some(failsRun))
    .flatMap((contract) => entriesOf(contract, change, editable));

  const onNewCode = await tryAll(entries, ({ current }) => current, now, new Map(), options);
  const open = entries.filter((entry) => onNewCode.get(entry)?.result.status !== "caught");
  const atBase = await tryAll(
    open,
    ({ old }) => old,
    before,
    open.some(({ old }) => old) ? restored(change, change.own) : new Map(),
    options,
  );

  const beyondReach = unrestorable(change);
  for (const entry of entries) {
    const { contract, old, own: recorded } = entry;
    const [tried, earlier] = [onNewCode.get(entry), atBase.get(entry)];
    const mayBeExcused = earlier && (earlier.noCheckRan || !(earlier.obstacle || options.all));
    const wasMissed = !!mayBeExcused && earlier.result.status !== "caught";
    const isBaseExact = !checksOf(contract).some((check) => own.dependsOn(check, beyondReach));
    const fate = fateOf(entry, tried?.result, wasMissed, isBaseExact);
    if (!fate) continue;
    const [list, kind, what, remedy] = FATES[fate];
    const { why } = recorded ?? old!;
    const said =
      tried &&
      (tried.result.status === "caught" ? tried.result.blunt : (tried.obstacle ?? tried.result.message));
    const item: GateFinding = {
      ...finding(kind, { ...(recorded ?? contract), id: contract.id }, `${what}: ${why}`, remedy, why),
      edits: (tried ?? earlier)?.result.changes ?? [],
      ...(said && { said }),
    };
    if (list === "weakenings") {
      const successors = entries.flatMap((each) =>
        each.contract === contract && !each.old ? each.own! : [],
      );
      found.weakenings.push({ ...item, state: [old!, ...successors].map((each) => partOf(each, "edits")) });
    } else found[list].push(item);
  }
  for (const contract of falsified) found.weakenings.push(...newExcuses(contract, change));

  const results = [...onNewCode.values()].map(({ result }) => result);
  const unaffected = falsified
    .filter((each) => !affected.includes(each))
    .flatMap(({ id }) => now.falsifiers.get(id) ?? []);
  const caught = results.filter(({ status }) => status === "caught").length;
  return { ...found, counts: { tried: results.length, caught, unaffected: unaffected.length } };
}

/** `result` is absent where the base's falsifier cannot be followed. Undefined where there is nothing to say. */
function fateOf(
  { old, own, isRemoved }: FalsifierEntry,
  result: FalsifierResult | undefined,
  wasMissed: boolean,
  isBaseExact: boolean,
): keyof typeof FATES | undefined {
  if (result?.status === "caught") {
    if (!own) return isRemoved ? "removed" : "replaced";
    return !old && result.blunt ? "blunt" : undefined;
  }
  if (wasMissed) return isBaseExact ? "missedBefore" : "notCompared";
  if (own) return old ? "missedNow" : "neverCaught";
  return result ? "lost" : "notFollowed";
}

function isAffected(
  contract: Declaration,
  checks: Declaration[],
  { before, now, paths }: ProposedChange,
  own: OwnRun,
): boolean {
  const falsifiers = [before, now].flatMap((version) => version.falsifiers.get(contract.id) ?? []);
  const earlierChecks = before.graph.checks.filter((check) => provenBy(check).includes(contract.id));
  const places = [contract, ...earlierChecks, ...falsifiers, ...falsifiers.flatMap(({ edits }) => edits)];
  return (
    places.some(({ file }) => paths.includes(file)) || checks.some((check) => own.dependsOn(check, paths))
  );
}

async function tryAll(
  entries: FalsifierEntry[],
  falsifierOf: (entry: FalsifierEntry) => Falsifier | undefined,
  project: Project,
  overlay: Overlay,
  { jobs, deny, timeoutScale, signal, onStep }: GateOptions,
): Promise<Map<FalsifierEntry, Tried>> {
  const byContract = groupBy(entries.filter(falsifierOf), ({ contract }) => contract.id);
  if (byContract.size === 0) return new Map();
  const { minScore: _noSearch, ...mutation } = project.config.mutation;
  const falsifiers = new Map(
    [...byContract].map(([id, own]) => [id, own.map((entry) => falsifierOf(entry)!)]),
  );
  const { concluded } = await tryContracts(
    { ...project, falsifiers, config: { ...project.config, mutation } },
    [...liveById(project.graph.contracts).values()].filter(({ id }) => byContract.has(id)),
    {
      jobs,
      deny,
      timeoutScale,
      signal,
      overlay,
      quick: true,
      remembers: false,
      // Whether a falsifier of the base is blunt is not this change's doing.
      skipsNeighbours: entries.every(({ old }) => old),
      onProgress: ({ finished, contracts }) =>
        onStep?.(`trying falsifiers: ${finished} of ${contracts} promises`),
    },
  );
  signal?.throwIfAborted();
  return new Map(
    concluded.flatMap(({ contract, verdict, obstacle, cleanRuns }) => {
      const noCheckRan = cleanRuns.every(({ outcome }) => outcome.status === "SKIP");
      return byContract
        .get(contract.id)!
        .map((entry, at) => [entry, { result: verdict.falsifiers![at]!, obstacle, noCheckRan }] as const);
    }),
  );
}
