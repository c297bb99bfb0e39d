// Says which of a Python module's definitions a call may name, going by that module's text alone.
import type { Callable, Obstacle } from "../../../model/source.js";
import type { Definition } from "./definitions.js";
import { testFlagIn } from "./rules.js";

/** None is marked as a test: that is for the frameworks to say. */
export function callablesAsWritten(module: Definition[]): Callable[] {
  const classes = new Map(module.filter(({ kind }) => kind === "class").map((each) => [each.name, each]));
  const callables: Callable[] = [];
  const add = (name: string, { line, fingerprint }: Definition, obstacle: Obstacle | undefined): void =>
    void callables.push({ name, line, executable: false, ...(obstacle ? { obstacle } : { fingerprint }) });

  function addScope(members: Definition[], prefix: string, mayHoldTests: boolean): void {
    const functions = new Set(members.filter(({ kind }) => kind === "function").map(({ name }) => name));
    for (const member of members) {
      const name = prefix + member.name;
      if (member.kind === "class") {
        const whole = withAncestors(member, classes);
        const isOpen = mayHoldTests && !prefix.split(".").includes(member.name) && mayBeTestClass(whole);
        add(name, member, "not-a-function");
        addScope(isOpen ? whole.members : member.members, `${name}.`, isOpen);
      } else if (member.kind === "function" && !isOverload(member)) {
        const own = obstacleInItself(member);
        const isPlainMethod = prefix !== "" && !(mayHoldTests && member.name.startsWith("test"));
        add(name, member, isPlainMethod && own !== "fixture" ? "not-collected" : own);
        for (const inner of member.members) addNested(inner);
      } else if (member.kind === "value" && (prefix === "" || functions.has(member.name))) {
        // `test_x = decorate(test_x)` is still the function; any other assignment replaces it.
        const isRewrap = functions.has(member.name) && member.assigned.includes(member.name);
        if (!isRewrap) add(name, member, "not-a-function");
      }
    }
  }

  function addNested(definition: Definition): void {
    if (definition.kind === "function") add(definition.name, definition, "nested");
    for (const inner of definition.members) addNested(inner);
  }

  addScope(module, "", true);
  return callables;
}

export function obstacleInItself({ decorators, yields }: Definition): Obstacle | undefined {
  if (decorators.some((name) => /(?:^|[._])fixture$/.test(name))) return "fixture";
  return yields ? "generator" : undefined;
}

export function isOverload({ decorators }: Definition): boolean {
  return decorators.some((name) => /(?:^|\.)overload$/.test(name));
}

function mayBeTestClass(whole: Definition): boolean {
  if (testFlagIn(whole.members) === false) return false;
  const hasConstructor = whole.members.some(({ name }) => name === "__init__" || name === "__new__");
  return whole.bases.length > 0 || (whole.name.startsWith("Test") && !hasConstructor);
}

/** The class with the members of its ancestors in this file, and with only the bases that are not in it. */
function withAncestors(definition: Definition, classes: Map<string, Definition>): Definition {
  const family = new Set([definition]);
  for (const member of family) {
    for (const base of member.bases) if (classes.has(base)) family.add(classes.get(base)!);
  }
  const overridden = new Set<string>();
  const members = [...family].flatMap((each) => {
    const visible = each.members.filter(({ name }) => !overridden.has(name));
    for (const { name } of each.members) overridden.add(name);
    return visible;
  });
  const bases = [...family]
    .flatMap((each) => each.bases)
    .filter((base) => !classes.has(base) && base !== "object");
  return { ...definition, members, bases };
}
