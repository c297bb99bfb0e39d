// Runs the base's checks, with their helpers, data and settings, on the change's code.
import { posix } from "node:path";
import type { CoveringCheck } from "../../audit/against/succession.js";
import { liveById } from "../../audit/against/contracts.js";
import { finding } from "../../audit/finding.js";
import { ignoredBy } from "../../evidence/inputs/ignored.js";
import { languageOf } from "../../languages/index.js";
import { provenBy } from "../../model/declaration.js";
import type { Check } from "../../model/graph.js";
import { groupBy } from "../../model/lists/group-by.js";
import type { Outcome } from "../../model/outcome.js";
import { type Overlay, overlaid } from "../../project/tree.js";
import { type Project, readProject } from "../reading/project.js";
import { runInCopy } from "../trials/try-contracts.js";
import { type ProposedChange, restored } from "./change.js";
import { type CheckEdits, textForChecks } from "./check-edits.js";
import { withEarlierEmbeddedTests } from "./embedded-tests.js";
import { type GateFindings, type GateFinding, noFindings } from "./findings.js";
import type { GateOptions } from "./options.js";
import type { OwnRun } from "./own-run.js";
import { type Counterpart, withRenamedCode } from "./renamed-code.js";
import { mayBeProduct } from "./test-side.js";

// === CONTRACTS ===
// id: bases_checks_judge_new_code
//   given: a change that alters what the code does, and edits a check's test, helper or data so that it passes
//   then: the gate asks for approval, since the base's version of that check does not pass
//   class: evidence
// === END CONTRACTS ===

const TEXTS = {
  changed: [
    "behaviour-changed",
    "fails on the new code as the base wrote it, so behaviour has changed",
    "see that the promise is still kept",
  ],
  unknown: [
    "check-not-compared",
    "is edited, and the base's version of it cannot be shown to pass",
    "see that it checks as much as it did",
  ],
  unfit: [
    "check-not-compared",
    "passes here, but not in a scratch copy of this change or of the base",
    "so only the change's own command vouches for it",
  ],
  unguarded: [
    "check-edited",
    "is edited, and no falsifier of the base shows that it is as strong as it was",
    "read the edit, and record one with `msdmd falsify`",
  ],
} as const;

/** One check, as the base had it and as the change has it. */
interface Pair {
  old: CoveringCheck;
  check: CoveringCheck;
}

export async function baseCheckFindings(
  change: ProposedChange,
  own: OwnRun,
  edits: CheckEdits,
  options: GateOptions,
): Promise<GateFindings> {
  const { before, now } = change;
  const found = noFindings();
  const [wasLive, isLive] = [liveById(before.graph.contracts), liveById(now.graph.contracts)];
  const promisesOf = ({ old, check }: Pair): string[] =>
    provenBy(old).filter((id) => wasLive.has(id) && isLive.has(id) && provenBy(check).includes(id));
  const affected = [...change.checks.successors]
    .map(([old, check]): Pair => ({ old, check }))
    .filter(
      (pair) => pair.old.target && promisesOf(pair).length > 0 && own.dependsOn(pair.check, change.paths),
    );
  const resultOf = ({ check }: Pair): ReturnType<OwnRun["results"]["get"]> => own.results.get(check.id);
  const skipped = affected.filter((pair) => resultOf(pair)?.reason === "skipped");
  const passing = affected.filter((pair) => resultOf(pair)?.outcome === "PASS");

  options.onStep?.("running the base's checks on the new code");
  const overlay = new Map([
    ...withEarlierEmbeddedTests(passing, change),
    ...restored(change, change.testSide),
  ]);
  const differing = overlay.size === 0 && changesOnlyProduct(change, own) ? [] : passing;
  const onNewCode = await runOnNewCode(differing, overlay, change, options);
  const sparing = sparingDoubtfulFiles(overlay, change);
  if (sparing.size > 0) {
    const edited = passing.filter((pair) => !onNewCode.has(pair) && edits.isEdited(pair.old, pair.check));
    for (const failure of await runOnNewCode(edited, sparing, change, options)) onNewCode.set(...failure);
  }
  const broken = passing.filter((pair) => onNewCode.has(pair));
  const atBase = await runAll(
    [...skipped, ...broken],
    ({ old }) => old,
    before,
    restored(change, change.own),
    options,
  );

  for (const pair of skipped.filter((each) => atBase.get(each)!.status !== "SKIP")) {
    const item = finding(
      "check-skipped",
      pair.check,
      "ran at the base, and is skipped",
      "see that other checks cover what it did",
    );
    found.weakenings.push({ ...item, state: null });
  }
  for (const pair of passing) {
    const { old, check } = pair;
    const [outcome, passedAtBase] = [onNewCode.get(pair), atBase.get(pair)?.status === "PASS"];
    const isEdited = edits.isEdited(old, check);
    const itemOf = (text: keyof typeof TEXTS): GateFinding => ({
      ...finding(TEXTS[text][0], check, TEXTS[text][1], TEXTS[text][2]),
      ...(outcome && { said: saidBy(outcome) }),
    });
    // A failure at the base excuses no edit: the copy may have run the change's build, or the edit may hide a real fault.
    if (outcome ? passedAtBase || isEdited : edits.cannotBeUndone(old, check))
      found.weakenings.push({
        ...itemOf(passedAtBase ? "changed" : "unknown"),
        state: edits.stateOf(check.id),
      });
    else if (outcome) found.listed.push(itemOf("unfit"));
    else if (isEdited && promisesOf(pair).some((id) => !before.falsifiers.get(id)?.length))
      found.listed.push(itemOf("unguarded"));
  }
  return found;
}

function saidBy(outcome: Outcome): string {
  if (outcome.status === "PASS") return "";
  return outcome.status === "FAIL" ? outcome.assertion.message : outcome.message;
}

/** The base's checks are then the change's own, which have run. Any other file may steer how the command runs them. */
function changesOnlyProduct({ paths, before, now }: ProposedChange, own: OwnRun): boolean {
  const isIgnored = ignoredBy(before.config);
  const sources = new Set(now.sources.flatMap(({ file, role }) => (role === "source" ? file : [])));
  const isLoaded = (path: string): boolean =>
    sources.has(path) && now.graph.checks.some((check) => own.dependsOn(check, [path]));
  return paths.every((path) => isIgnored(path) || isLoaded(path));
}

/** Returns the outcomes of those that do not pass, even with the names and paths that the product has today. */
async function runOnNewCode(
  pairs: Pair[],
  overlay: Overlay,
  change: ProposedChange,
  options: GateOptions,
): Promise<Map<Pair, Outcome>> {
  if (pairs.length === 0) return new Map();
  const failed = new Map(
    [...(await runRestored(pairs, overlay, change, options))].filter(([, { status }]) => status !== "PASS"),
  );
  // A failed assertion shows that the code is still where it was, so no import may lead the test away from it.
  const attempts = groupBy([...failed.keys()], (pair) => {
    const move = pair.old.file === pair.check.file ? "" : `${pair.old.file}\0${pair.check.file}`;
    return `${failed.get(pair)!.status}\0${move}`;
  });
  for (const group of attempts.values()) {
    const isError = failed.get(group[0]!)!.status === "ERROR";
    const product = change.own.filter((file) => !change.testSide.includes(file) && languageOf(file));
    const tests = counterparts(change, group, isError);
    const texts = withRenamedCode(
      tests,
      product.map((file) => ({ file, before: change.before.textOf(file), now: change.now.textOf(file) })),
      isError,
    );
    const rewritten = tests
      .map(({ file, before }) => [file, texts.get(file) ?? before] as const)
      .filter(([file, text]) => text !== change.before.textOf(file));
    if (rewritten.length === 0) continue;
    const renamed = new Map([
      ...overlay,
      ...rewritten.map(([file, text]) => [file, Buffer.from(text)] as const),
    ]);
    for (const [pair, outcome] of await runRestored(group, renamed, change, options))
      if (outcome.status === "PASS") failed.delete(pair);
      else failed.set(pair, outcome);
  }
  return failed;
}

/**
 * A manifest, or a page that only tests name, may be the product's, and putting it back would hide what the change did.
 * So the base's tests also run with such files as they are today, and with what they may newly refer to.
 * Empty where that would show nothing new.
 */
function sparingDoubtfulFiles(overlay: Overlay, change: ProposedChange): Overlay {
  const doubtful = change.testSide.filter(mayBeProduct(change.before));
  if (doubtful.length === 0) return new Map();
  const checkFiles = new Set(change.now.graph.checks.map(({ file }) => file));
  const rest = [...overlay].filter(([file, bytes]) =>
    bytes ? !doubtful.includes(file) : checkFiles.has(file),
  );
  return new Map(rest);
}

/** With `dropsOtherTests`, a test that is not being judged cannot keep its file from loading. */
function counterparts(
  { testSide, before, now }: ProposedChange,
  group: Pair[],
  dropsOtherTests: boolean,
): Counterpart[] {
  const { old, check } = group[0]!;
  const judged = dropsOtherTests ? group : [];
  const [olds, checks] = [judged.map((pair) => pair.old), judged.map((pair) => pair.check)];
  return testSide.flatMap((file) => {
    const namesake = testSide.find(
      (other) => before.textOf(other) === "" && posix.basename(other) === posix.basename(file),
    );
    const fileToday = file === old.file ? check.file : now.textOf(file) === "" ? namesake : file;
    const texts = {
      before: textForChecks(file, olds, before),
      now: textForChecks(fileToday ?? file, checks, now),
    };
    return texts.before && texts.now ? { file, fileToday: fileToday!, ...texts } : [];
  });
}

/** The files are read again, since a rename may reach a test's title and an import may move its line. */
async function runRestored(
  pairs: Pair[],
  overlay: Overlay,
  { before, now, testSide }: ProposedChange,
  options: GateOptions,
): Promise<Map<Pair, Outcome>> {
  const project = overlay.size > 0 ? await readProject(overlaid(now.tree, overlay)) : now;
  const [earlier, today] = [before, project].map(({ graph }) => groupBy(graph.checks, ({ file }) => file));
  const checkOf = ({ old, check }: Pair): Check => {
    if (!testSide.includes(old.file)) return check;
    const at = earlier!.get(old.file)!.findIndex(({ line }) => line === old.line);
    const again = today!.get(old.file)?.[at];
    return again?.target ? again : old;
  };
  return runAll(pairs, checkOf, project, overlay, options);
}

async function runAll(
  pairs: Pair[],
  checkOf: (pair: Pair) => Check,
  project: Project,
  overlay: Overlay,
  { jobs, deny, timeoutScale, signal }: GateOptions,
): Promise<Map<Pair, Outcome>> {
  if (pairs.length === 0) return new Map();
  const checks = pairs.map(checkOf);
  const executions = await runInCopy(project, checks, { jobs, deny, timeoutScale, signal, overlay });
  signal?.throwIfAborted();
  const outcomes = new Map(executions.map(({ check, outcome }) => [check, outcome]));
  return new Map(pairs.map((pair, at) => [pair, outcomes.get(checks[at]!)!]));
}
