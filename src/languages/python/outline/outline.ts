// Says which of a Python module's definitions can be called, and which of them its frameworks would collect.
import { discoveriesOf } from "../../../frameworks/discoveries.js";
import type { Callable, Outline, Place, Suite } from "../../../model/source.js";
import type { Surroundings } from "../../reading.js";
import { callablesAsWritten, isOverload, obstacleInItself } from "./as-written.js";
import { completed, namesToFollow } from "./completion.js";
import type { Definition } from "./definitions.js";
import type { PythonModule } from "./imports.js";
import { type CollectingRules, type NameTest, testFlagIn } from "./rules.js";

export function pythonOutline(module: PythonModule, file: string, surroundings: Surroundings): Outline {
  const { tests, suites } = collect(completed(module, surroundings.imported ?? {}), file, surroundings);
  // What the file alone shows to be callable stays so, and keeps its name whatever else is found.
  const written = callablesAsWritten(module.definitions);
  const unwritten = new Map(tests);
  const callables = written.flatMap((each): Callable | [] => {
    const test = each.obstacle === "nested" ? undefined : tests.get(each.name);
    if (!test) return each;
    const isRedefined = each.obstacle === "not-a-function" && each.line !== test.line;
    if (isRedefined) return each;
    if (each.obstacle === "not-collected" || each.obstacle === "not-a-function") return [];
    unwritten.delete(each.name);
    return { ...test, ...each, executable: test.executable };
  });
  for (const test of unwritten.values()) callables.push({ ...test, indirect: true });
  const imports = namesToFollow(module);
  return { callables, registrations: [], suites, ...(imports.length > 0 && { imports }) };
}

function collect(
  definitions: Definition[],
  file: string,
  { settings = {}, hasChecks }: Surroundings,
): { tests: Map<string, Callable>; suites: Suite[] } {
  const all = discoveriesOf<CollectingRules>("python");
  const claiming = all.filter((each) => each.claims?.(file, settings[each.name]));
  const isOnlyClaimant = claiming.length > 0 && !hasChecks && !claiming.some(({ rules }) => rules.inModule);
  const frameworks = isOnlyClaimant ? claiming : all;
  const [tests, suites] = [new Map<string, Callable>(), [] as Suite[]];

  function addScope(
    members: Definition[],
    prefix: string,
    place: Place,
    isTest: NameTest | undefined,
    isOn: boolean,
  ): void {
    for (const member of members) {
      const { kind, line, fingerprint } = member;
      const name = prefix + member.name;
      if (kind === "class" && testFlagIn(member.members) !== false) {
        const rule = frameworks.map((each) => each.rules.inClass(member, settings[each.name])).find(Boolean);
        // With a base that cannot be read, only a run would tell. Such a class may be named, but is no gap.
        const mayHoldTests =
          member.bases.some((base) => !/(?:^|\.)(?:object|ABC|Generic|Protocol)$/.test(base)) &&
          member.members.some(isNamedTest);
        if (!rule && !mayHoldTests) continue;
        const suite = suites.push({ title: member.name, line, ...place }) - 1;
        addScope(
          member.members,
          `${name}.`,
          { suite },
          rule ?? ((each) => each.startsWith("test")),
          isOn && !!rule,
        );
      } else if (kind === "function" && isTest?.(member.name) && !isOverload(member)) {
        const obstacle = obstacleInItself(member);
        if (obstacle !== "fixture")
          tests.set(name, {
            name,
            line,
            executable: isOn,
            fingerprint,
            ...place,
            ...(obstacle && { obstacle }),
          });
      }
    }
  }

  const inModule = frameworks.map((each) => each.rules.inModule?.(settings[each.name])).find(Boolean);
  addScope(definitions, "", {}, inModule, testFlagIn(definitions) !== false);
  return { tests, suites };
}

function isNamedTest({ kind, name }: Definition): boolean {
  return kind === "function" && name.startsWith("test");
}
