// Says which of a Python module's definitions can be called, and which pytest would collect by its default rules.
import type { Callable, Obstacle, Outline, Suite } from "../../../model/source.js";
import { fingerprintOf } from "../../../parser/fingerprint.js";
import type { Definition } from "./definitions.js";

export function pythonOutline(module: Definition[], text: string): Outline {
  const classes = new Map(module.filter(({ kind }) => kind === "class").map((each) => [each.name, each]));
  const callables: Callable[] = [];
  const suites: Suite[] = [];

  function addScope(
    members: Definition[],
    prefix: string,
    owner: Collection,
    place: { suite?: number },
  ): void {
    const functions = new Set(members.filter(({ kind }) => kind === "function").map(({ name }) => name));
    for (const member of members) {
      const { kind, line } = member;
      const name = prefix + member.name;
      if (kind === "class") {
        const family = ancestry(member, classes);
        const collection =
          owner === "ignored" || prefix.split(".").includes(member.name)
            ? "ignored"
            : collectionOf(family, classes);
        callables.push({ name, line, executable: false, obstacle: "not-a-function" });
        addScope(
          collection === "ignored" ? member.members : inheritedMembers(family),
          `${name}.`,
          collection,
          collection === "ignored" ? {} : { suite: suites.push({ title: member.name, line, ...place }) - 1 },
        );
      } else if (kind === "function" && !isOverload(member)) {
        const obstacle = obstacleOf(member, prefix !== "", owner);
        const executable = owner === "collected" && member.name.startsWith("test") && obstacle !== "fixture";
        callables.push({
          name,
          line,
          executable,
          ...place,
          ...(executable && { fingerprint: fingerprintOf(text, ...member.body) }),
          ...(obstacle && { obstacle }),
        });
        for (const inner of member.members) addNested(inner);
      } else if (kind === "value" && (prefix === "" || functions.has(member.name))) {
        // `test_x = decorate(test_x)` is still the function; any other assignment replaces it.
        const isRewrap = functions.has(member.name) && member.assigned.includes(member.name);
        if (!isRewrap) callables.push({ name, line, executable: false, obstacle: "not-a-function" });
      }
    }
  }

  function addNested({ kind, name, line, members }: Definition): void {
    if (kind === "function") callables.push({ name, line, executable: false, obstacle: "nested" });
    for (const inner of members) addNested(inner);
  }

  addScope(module, "", optsOut(module) ? "unknown" : "collected", {});
  return { callables, registrations: [], suites };
}

/** `unknown`: only running it would tell, as for a class whose base is imported. */
type Collection = "collected" | "unknown" | "ignored";

function obstacleOf(definition: Definition, isMethod: boolean, owner: Collection): Obstacle | undefined {
  if (definition.decorators.some((name) => /(?:^|[._])fixture$/.test(name))) return "fixture";
  if (isMethod && (owner === "ignored" || !definition.name.startsWith("test"))) return "not-collected";
  return definition.yields ? "generator" : undefined;
}

function isOverload({ decorators }: Definition): boolean {
  return decorators.some((name) => /(?:^|\.)overload$/.test(name));
}

function optsOut(members: Definition[]): boolean {
  return members.some(({ name, assigned }) => name === "__test__" && /^[\s(]*False/.test(assigned));
}

function collectionOf(family: Definition[], classes: Map<string, Definition>): Collection {
  const members = inheritedMembers(family);
  if (optsOut(members)) return "ignored";
  const imported = family
    .flatMap(({ bases }) => bases)
    .filter((base) => !classes.has(base) && base !== "object");
  if (imported.some((base) => /Test|Case$/.test(base.slice(base.lastIndexOf(".") + 1)))) return "collected";
  const hasConstructor = members.some(({ name }) => name === "__init__" || name === "__new__");
  if (family[0]!.name.startsWith("Test") && !hasConstructor) return "collected";
  return imported.length > 0 ? "unknown" : "ignored";
}

/** The class, then its ancestors in this file. */
function ancestry(definition: Definition, classes: Map<string, Definition>): Definition[] {
  const family = new Set([definition]);
  for (const member of family) {
    for (const base of member.bases) if (classes.has(base)) family.add(classes.get(base)!);
  }
  return [...family];
}

function inheritedMembers(family: Definition[]): Definition[] {
  const overridden = new Set<string>();
  return family.flatMap(({ members }) => {
    const visible = members.filter(({ name }) => !overridden.has(name));
    for (const { name } of members) overridden.add(name);
    return visible;
  });
}
