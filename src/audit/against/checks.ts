// What became of the checks that proved an earlier commit's promises.
import { isUnknown, listOf, provenBy, requirementsOf, timeoutOf } from "../../model/declaration.js";
import type { Finding } from "../../model/graph.js";
import { pairUp } from "../../model/lists/pair-up.js";
import type { FileTest } from "../calls/file-tests.js";
import { finding } from "../finding.js";
import { liveById } from "./contracts.js";
import { type Differences, factOf, noDifferences } from "./differences.js";
import { firstOf } from "./hidden.js";
import {
  checkSuccession,
  type CoveringCheck,
  type DeclaredVersion,
  type Likeness,
  pairTheRest,
  pathOf,
} from "./succession.js";

/** `formerIds` gives the earlier id of each check that has another id today, and the same test. */
export function checkDifferences(
  before: DeclaredVersion,
  now: DeclaredVersion,
): Differences & { formerIds: Map<string, string> } {
  const found = noDifferences();
  const { earlier, today, successors, likeness } = checkSuccession(before, now);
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
      found.listed.push(...testChanges(old, check, likeness), ...fieldChanges(old, check));
  }
  const formerIds = new Map(
    [...pairs].flatMap(([check, old]) => (check.id === old.id ? [] : [[check.id, old.id]])),
  );
  return { ...found, formerIds };
}

/** A test that is only retitled, moved or reformatted is the same test. */
function testChanges(old: CoveringCheck, check: CoveringCheck, likeness: Likeness): Finding<string>[] {
  const pairs = pairUp(check.tests, old.tests, [
    ({ fingerprint }) => fingerprint,
    pathOf,
    ({ name }) => name,
  ]);
  const likenessOf = (was: FileTest, test: FileTest): number => likeness(old, was, check, test);
  pairTheRest(pairs, old.tests, check.tests, likenessOf);
  const lost = old.tests.filter((test) => !pairs.has(test)).map(({ name }) => name);
  const edited = [...pairs].flatMap(([was, test]) => (was.fingerprint === test.fingerprint ? [] : test.name));
  const [from, to] = [old.fields["call"] ?? "nothing", check.fields["call"] ?? "nothing"];
  const advice = `see that it still proves ${provenBy(check).join(", ")}`;
  const isUnproven = old.tests.length === 0 || old.tests.some(({ fingerprint }) => fingerprint === undefined);
  const isAnother = ([was, test]: [FileTest, FileTest]): boolean =>
    was.fingerprint !== test.fingerprint && pathOf(was) !== pathOf(test) && likenessOf(was, test) === 0;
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
