// What became of the checks that proved an earlier commit's promises.
import type { Config } from "../../model/config.js";
import { isUnknown, listOf, provenBy, requirementsOf, timeoutOf } from "../../model/declaration.js";
import type { Check, EvidenceGraph, Finding } from "../../model/graph.js";
import { pairUp } from "../../model/lists/pair-up.js";
import type { SourceFacts } from "../../model/source.js";
import type { FileTest } from "../calls/file-tests.js";
import { checksIn } from "../file-checks.js";
import { finding } from "../finding.js";
import { liveById } from "./contracts.js";
import { type Differences, factOf, noDifferences } from "./differences.js";
import { firstOf } from "./hidden.js";
import { isAlike } from "./test-text.js";

export interface DeclaredVersion {
  sources: SourceFacts[];
  graph: Pick<EvidenceGraph, "contracts">;
  config: Pick<Config, "timeout">;
  textOf(file: string): string;
}

export interface CoveringCheck extends Check {
  tests: FileTest[];
  seconds: number;
}

export interface CheckSuccession {
  earlier: CoveringCheck[];
  today: CoveringCheck[];
  /** From each earlier check to what it is today. */
  successors: Map<CoveringCheck, CoveringCheck>;
  /** Whether a test that is gone from its file lives on, edited, as one that is new to its own. */
  livesOn(old: CoveringCheck, was: FileTest, check: CoveringCheck, test: FileTest): boolean;
}

export function checkSuccession(before: DeclaredVersion, now: DeclaredVersion): CheckSuccession {
  const [earlier, today] = [checksOf(before), checksOf(now)];
  const holds = ({ sources }: DeclaredVersion, file: string, test: FileTest): boolean =>
    sources.some(
      (facts) => facts.file === file && checksIn(facts).tests.some((each) => pathOf(each) === pathOf(test)),
    );
  const livesOn: CheckSuccession["livesOn"] = (old, was, check, test) =>
    !holds(now, old.file, was) &&
    !holds(before, check.file, test) &&
    isAlike({ ...was, text: before.textOf(old.file) }, { ...test, text: now.textOf(check.file) });
  const pairs = pairUp(earlier, today, [
    ({ id }) => id,
    ({ file, fields }) => `${file}\0${fields["call"]}`,
    ({ fields, tests }) =>
      tests[0] && JSON.stringify([fields["call"], tests.map(({ fingerprint }) => fingerprint)]),
  ]);
  const successors = new Map([...pairs].map(([check, old]) => [old, check]));
  const newcomers = new Set(today.filter((check) => !pairs.has(check) && check.tests[0]));
  for (const old of earlier.filter((each) => !successors.has(each) && each.tests[0])) {
    const heir = [...newcomers].find(
      (check) =>
        (check.file === old.file || check.fields["proves"] === old.fields["proves"]) &&
        livesOn(old, old.tests[0]!, check, check.tests[0]!),
    );
    if (heir && newcomers.delete(heir)) successors.set(old, heir);
  }
  return { earlier, today, successors, livesOn };
}

/** `formerIds` gives the earlier id of each check that has another id today, and the same test. */
export function checkDifferences(
  before: DeclaredVersion,
  now: DeclaredVersion,
): Differences & { formerIds: Map<string, string> } {
  const found = noDifferences();
  const { earlier, today, successors, livesOn } = checkSuccession(before, now);
  const pairs = new Map([...successors].map(([old, check]) => [check, old]));
  const [wasLive, isLive] = [liveById(before.graph.contracts), liveById(now.graph.contracts)];
  for (const check of today) {
    const proved = pairs.has(check) ? provenBy(pairs.get(check)!) : [];
    const gained = provenBy(check).filter((id) => isLive.has(id) && !proved.includes(id));
    if (gained.length > 0) found.facts.push(factOf("check-gained", check, `proves ${gained.join(", ")}`));
  }
  for (const old of earlier) {
    const check = successors.get(old);
    const proved = provenBy(old).filter((id) => wasLive.has(id));
    const lost = proved.filter((id) => !check || !provenBy(check).includes(id));
    if (lost.length > 0) found.facts.push(factOf("check-lost", check ?? old, `proved ${lost.join(", ")}`));
    // A contract that went with its check is refused on its own account.
    const exposed = lost.filter((id) => isLive.has(id)).join(", ");
    const what = check ? `does not prove ${exposed} any more` : `proved ${exposed}, and is gone`;
    if (exposed)
      found.listed.push(finding("check-lost", check ?? old, what, "see that other checks cover what it did"));
    if (check && proved.length > lost.length)
      found.listed.push(...testChanges(old, check, livesOn), ...fieldChanges(old, check));
  }
  const formerIds = new Map(
    [...pairs].flatMap(([check, old]) => (check.id === old.id ? [] : [[check.id, old.id]])),
  );
  return { ...found, formerIds };
}

function checksOf({ sources, config }: DeclaredVersion): CoveringCheck[] {
  return sources.flatMap((facts) => {
    const { checks, testsCoveredBy } = checksIn(facts);
    return checks.map((check) => ({
      ...check,
      tests: testsCoveredBy(check),
      seconds: timeoutOf(check) ?? config.timeout,
    }));
  });
}

/** A test that is only retitled, moved or reformatted is the same test. */
function testChanges(
  old: CoveringCheck,
  check: CoveringCheck,
  livesOn: CheckSuccession["livesOn"],
): Finding<string>[] {
  const pairs = pairUp(check.tests, old.tests, [
    ({ fingerprint }) => fingerprint,
    pathOf,
    ({ name }) => name,
  ]);
  const newcomers = new Set(check.tests.filter((test) => ![...pairs.values()].includes(test)));
  for (const was of old.tests.filter((test) => !pairs.has(test))) {
    const heir = [...newcomers].find((test) => livesOn(old, was, check, test));
    if (heir && newcomers.delete(heir)) pairs.set(was, heir);
  }
  const lost = old.tests.filter((test) => !pairs.has(test)).map(({ name }) => name);
  const edited = [...pairs].flatMap(([was, test]) => (was.fingerprint === test.fingerprint ? [] : test.name));
  const [from, to] = [old.fields["call"] ?? "nothing", check.fields["call"] ?? "nothing"];
  const advice = `see that it still proves ${provenBy(check).join(", ")}`;
  const isUnproven = old.tests.length === 0 || old.tests.some(({ fingerprint }) => fingerprint === undefined);
  const isAnother = ([was, test]: [FileTest, FileTest]): boolean =>
    was.fingerprint !== test.fingerprint && pathOf(was) !== pathOf(test) && !livesOn(old, was, check, test);
  if (from !== to && (lost.length > 0 || [...pairs].some(isAnother) || isUnproven))
    return [finding("check-repointed", check, `calls ${to}, in place of ${from}`, advice)];
  return [
    ...(lost.length > 0
      ? [finding("check-narrowed", check, `does not run ${firstOf(lost)} any more`, advice)]
      : []),
    ...(edited.length > 0
      ? [finding("test-edited", check, `runs ${firstOf(edited)}, whose body has changed`, advice)]
      : []),
  ];
}

function pathOf({ path }: FileTest): string {
  return path.join("\0");
}

/** Filling in a value that was hmmm lowers nothing. */
function fieldChanges(old: CoveringCheck, check: CoveringCheck): Finding<string>[] {
  const differs = (name: string): boolean => {
    const [was, is] = [old, check].map(({ fields }) => listOf(fields[name]?.toLowerCase()).sort().join());
    return was !== is && was !== "" && !isUnknown(was);
  };
  const effects = {
    requires:
      requirementsOf(check).join() !== requirementsOf(old).join() && "it runs on other machines than it did",
    timeout: timeoutOf(check) !== timeoutOf(old) && check.seconds > old.seconds && "slower code passes it",
    mutates: differs("mutates") && "this decides what --deny skips, and which checks run side by side",
    cleanup: differs("cleanup") && "see that it still leaves nothing behind",
  };
  return Object.entries(effects).flatMap(([name, effect]) => {
    const [was, is] = [old, check].map(({ fields }) =>
      fields[name] ? `"${name}: ${fields[name]}"` : `no "${name}"`,
    );
    return effect ? finding("check-changed", check, `has ${is}, and had ${was}`, effect, name) : [];
  });
}
