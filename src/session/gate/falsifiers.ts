// Tries the change's own falsifiers and the base's on the new code, and those that are not caught there on the base.
import { liveById } from "../../audit/against/contracts.js";
import { pairFalsifiers, partOf } from "../../audit/against/falsifiers.js";
import { finding } from "../../audit/finding.js";
import { type Declaration, provenBy } from "../../model/declaration.js";
import { groupBy } from "../../model/lists/group-by.js";
import type { Falsifier, FalsifierResult } from "../../model/mutation.js";
import type { GateReport } from "../../model/reports/gate.js";
import { type CheckResult, failsRun } from "../../model/reports/run.js";
import { EditableFiles } from "../../mutation/falsifiers/editable.js";
import { followEdits } from "../../mutation/falsifiers/follow.js";
import { locateFalsifier } from "../../mutation/falsifiers/locate.js";
import type { Overlay } from "../../project/tree.js";
import type { Project } from "../reading/project.js";
import { tryContracts } from "./trials.js";
import { type Change, restored, unrestorable } from "./change.js";
import { type Findings, type GateFinding, noFindings } from "./findings.js";
import type { GateOptions } from "./options.js";
import type { OwnRun } from "./own-run.js";

// === CONTRACTS ===
// id: bases_falsifiers_judge_new_checks
//   given: a change that weakens a check, and replaces the falsifier that it no longer catches with an easier one
//   then: the gate tries the base's falsifier, and asks for approval
//   class: evidence
// === END CONTRACTS ===

/** One breaking edit, as each version records it. */
interface Entry {
  contract: Declaration;
  /** Absent where the change adds it. */
  old?: Falsifier | undefined;
  /** Absent where the change removes or replaces it. */
  own?: Falsifier | undefined;
  /** What is tried on the new code: the change's own, or the base's where it could be followed. */
  current?: Falsifier | undefined;
  /** The base's entry has no counterpart in the change's file, edited or not. */
  isRemoved?: boolean;
}

interface Tried {
  result: FalsifierResult;
  /** Why the contract's checks could try nothing. */
  obstacle: string | undefined;
}

export async function falsifierFindings(
  change: Change,
  own: OwnRun,
  options: GateOptions,
): Promise<Findings & { counts: GateReport["falsifiers"] }> {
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
    const { why } = recorded ?? old!;
    const describe = (kind: string, what: string, remedy: string): GateFinding => ({
      ...finding(kind, { ...(recorded ?? contract), id: contract.id }, `${what}: ${why}`, remedy, why),
      edits: (tried ?? earlier)?.result.changes ?? [],
      ...(tried && tried.result.status !== "caught" && { said: tried.obstacle ?? tried.result.message }),
    });
    const weaken = (item: GateFinding): unknown => {
      const successors = entries.filter((each) => each.contract === contract && !each.old);
      const state = [old!, ...successors.map((each) => each.own!)].map((each) => partOf(each, "edits"));
      return found.weakenings.push({ ...item, state });
    };
    if (tried?.result.status === "caught") {
      if (entry.isRemoved)
        weaken(
          describe(
            "falsifier-removed",
            "has lost a falsifier",
            "it is still caught, but nothing will hold later changes to that",
          ),
        );
      else if (!recorded)
        found.listed.push(
          describe(
            "falsifier-replaced",
            "has another edit in place of a falsifier that is still caught",
            "later changes are held to the new edit alone",
          ),
        );
      else if (!old && tried.result.blunt)
        found.listed.push(
          describe("falsifier-blunt", "has a new falsifier that is blunt", tried.result.blunt),
        );
      continue;
    }
    const noCheckRuns = resultsOf(contract).every(({ outcome }) => outcome === "SKIP");
    const wasMissed =
      earlier && earlier.result.status !== "caught" && (noCheckRuns || !(earlier.obstacle || options.all));
    if (wasMissed && !checksOf(contract).some((check) => own.dependsOn(check, beyondReach)))
      found.listed.push(
        describe(
          "falsifier-missed-before",
          "has a falsifier that the base's checks miss too",
          "strengthen a check",
        ),
      );
    else if (wasMissed)
      weaken(
        describe(
          "falsifier-not-compared",
          "has a falsifier that is not caught, and the base cannot be tried without the change's packages",
          "see that the base missed it too",
        ),
      );
    else if (recorded)
      found.failures.push(
        describe(
          "falsifier-missed",
          `has a falsifier that its checks ${old ? "no longer" : "do not"} catch`,
          `see \`msdmd mutate --quick ${contract.id}\``,
        ),
      );
    else if (tried)
      weaken(
        describe(
          "falsifier-lost",
          "had a falsifier that its checks no longer catch",
          "see that this edit does not break the promise",
        ),
      );
    else
      weaken(
        describe(
          "falsifier-lost",
          "had a falsifier that cannot be followed onto the new code",
          "see that the promise is kept, and that a new falsifier breaks it in the same way",
        ),
      );
  }
  for (const contract of falsified) found.weakenings.push(...newExcuses(contract, change));

  const results = [...onNewCode.values()].map(({ result }) => result);
  const unaffected = falsified
    .filter((each) => !affected.includes(each))
    .flatMap(({ id }) => now.falsifiers.get(id) ?? []);
  const caught = results.filter(({ status }) => status === "caught").length;
  return { ...found, counts: { tried: results.length, caught, unaffected: unaffected.length } };
}

function isAffected(
  contract: Declaration,
  checks: Declaration[],
  { before, now, paths }: Change,
  own: OwnRun,
): boolean {
  const falsifiers = [before, now].flatMap((version) => version.falsifiers.get(contract.id) ?? []);
  const earlierChecks = before.graph.checks.filter((check) => provenBy(check).includes(contract.id));
  const places = [contract, ...earlierChecks, ...falsifiers, ...falsifiers.flatMap(({ edits }) => edits)];
  return (
    places.some(({ file }) => paths.includes(file)) || checks.some((check) => own.dependsOn(check, paths))
  );
}

/** A falsifier that does not apply to its own version is a gap there, and is left out here. */
function entriesOf(
  contract: Declaration,
  { before, now }: Change,
  { earlier, today }: Record<"earlier" | "today", EditableFiles>,
): Entry[] {
  const applying = ({ falsifiers }: Project, files: EditableFiles): Falsifier[] =>
    (falsifiers.get(contract.id) ?? []).filter((each) => Array.isArray(locateFalsifier(each, files)));
  const entries = applying(now, today).map((each): Entry => ({ contract, own: each, current: each }));
  const paired = new Set(
    pairFalsifiers(before.falsifiers.get(contract.id) ?? [], now.falsifiers.get(contract.id) ?? []).values(),
  );
  for (const old of applying(before, earlier)) {
    const edits = followEdits(old.edits, (file) => earlier.read(file)?.text, today);
    const current = edits && { ...old, edits: edits.map((edit, at) => ({ ...old.edits[at]!, ...edit })) };
    const [followed, asRecorded] = [current && brokenTexts(current, today), partOf(old, "edits")];
    const kept = entries.find(
      ({ own, old: other }) =>
        own && !other && (partOf(own, "edits") === asRecorded || brokenTexts(own, today) === followed),
    );
    if (kept) kept.old = old;
    else entries.push({ contract, old, current, isRemoved: !paired.has(old) });
  }
  return entries;
}

/** Two falsifiers that leave the same code behind are one, however each finds its place. */
function brokenTexts(falsifier: Falsifier, files: EditableFiles): string {
  const located = locateFalsifier(falsifier, files);
  return JSON.stringify(Array.isArray(located) && located.map(({ file, after }) => [file, after]));
}

/** `also` and `raises` each make a trial easier to pass, so they are waivers by another name. */
function newExcuses({ id }: Declaration, { before, now }: Change): Findings["weakenings"] {
  const today = now.falsifiers.get(id) ?? [];
  const pairs = pairFalsifiers(before.falsifiers.get(id) ?? [], today);
  return today.flatMap((falsifier) => {
    const { why, also, raises } = falsifier;
    const old = pairs.get(falsifier);
    const gained = [
      ...also.filter((other) => !old?.also.includes(other)).map((other) => `also: ${other}`),
      ...(raises && raises !== old?.raises ? [`raises: ${raises}`] : []),
    ];
    if (gained.length === 0) return [];
    const what = `has a falsifier that gains "${gained.join('", "')}": ${why}`;
    const item = finding(
      "falsifier-excused",
      { ...falsifier, id },
      what,
      "see that the edit rightly does that",
      why,
    );
    return { ...item, state: [why, gained.toSorted()] };
  });
}

async function tryAll(
  entries: Entry[],
  falsifierOf: (entry: Entry) => Falsifier | undefined,
  project: Project,
  overlay: Overlay,
  { jobs, deny, timeoutScale, signal, onStep }: GateOptions,
): Promise<Map<Entry, Tried>> {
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
    concluded.flatMap(({ contract, verdict, obstacle }) =>
      byContract
        .get(contract.id)!
        .map((entry, at) => [entry, { result: verdict.falsifiers![at]!, obstacle }] as const),
    ),
  );
}
