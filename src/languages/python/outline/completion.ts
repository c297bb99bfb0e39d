// Completes a module's definitions with what it imports, inherits and makes by assignment.
import { madeBy, namesIn } from "./assignments.js";
import type { Definition } from "./definitions.js";
import { type PythonModule, referencesOf } from "./imports.js";

/** An imported name is collected like the module's own, but following every import would read the whole project. */
const MAY_BE_TEST = /test|case$/i;

/** The references on which the module's tests depend. */
export function namesToFollow(module: PythonModule): string[] {
  const own = new Set(module.definitions.map(({ name }) => name));
  const used = (definitions: Definition[]): string[] =>
    definitions.flatMap((each) => {
      if (each.kind === "value") return MAY_BE_TEST.test(each.name) ? namesIn(each) : [];
      const made = each.kind === "class" ? each.members : each.members.filter(({ kind }) => kind === "class");
      return [...each.bases, ...used(made)];
    });
  return [
    ...new Set([
      ...used(module.definitions).flatMap((name) => (own.has(name) ? [] : referencesOf(module, name))),
      ...module.imports.flatMap(({ name, reference }) =>
        reference.includes(".") && MAY_BE_TEST.test(name) ? reference : [],
      ),
      ...module.stars.flatMap(({ reference }) => (/^\.|test/i.test(reference) ? `${reference}*` : [])),
    ]),
  ];
}

/**
 * Every class in the result holds the members that it inherits, and its `bases` are only those that lie outside the
 * project. `imported` gives what each of `namesToFollow` stands for.
 */
export function completed(module: PythonModule, imported: Record<string, unknown>): Definition[] {
  const importedAs = (reference: string): Definition[] | undefined =>
    Object.hasOwn(imported, reference) ? (imported[reference] as Definition[] | undefined) : undefined;
  const globals = new Map<string, Definition>();

  /** A name means what was last bound to it above, so definitions are completed in order. */
  function completeScope(definitions: Definition[], scope: Map<string, Definition>): Definition[] {
    const lookUp = (name: string, line: number): Definition | undefined => {
      const [head, ...inner] = name.split(".") as [string, ...string[]];
      let found = scope.get(head) ?? globals.get(head);
      if (!found) {
        const foreign = referencesOf(module, name).map(importedAs).findLast(Boolean)?.[0];
        return foreign && atLine(foreign, line);
      }
      for (const part of inner) found = found?.members.findLast((each) => each.name === part);
      return found;
    };
    return definitions.map((written) => {
      const find = (name: string): Definition | undefined => lookUp(name, written.line);
      let definition = written.kind === "value" ? madeBy(written, find) : written;
      const isMade = written.kind === "value" && definition.kind === "class";
      if (written.kind === "class")
        definition = { ...written, members: completeScope(written.members, new Map()) };
      if (written.kind === "class" || isMade) definition = withInherited(definition, find, module);
      if (written.kind === "function")
        definition = { ...written, members: completeScope(written.members, new Map()) };
      if (definition.kind !== "value" || !definition.assigned.includes(definition.name))
        scope.set(written.name, definition);
      return definition;
    });
  }

  const own = completeScope(module.definitions, globals);
  const borrowed = new Map<string, Definition>();
  for (const { reference, line } of module.stars)
    for (const each of importedAs(`${reference}*`) ?? []) borrowed.set(each.name, atLine(each, line));
  for (const { name, reference, line } of module.imports)
    for (const each of importedAs(reference) ?? []) borrowed.set(name, { ...atLine(each, line), name });
  const unshadowed = [...borrowed.values()].filter(
    ({ name, kind }) => kind !== "value" && !globals.has(name),
  );
  return [...unshadowed, ...own].filter(({ name }) => !module.deleted.includes(name));
}

function withInherited(
  definition: Definition,
  find: (name: string) => Definition | undefined,
  module: PythonModule,
): Definition {
  const members = [...definition.members];
  const bases: string[] = [];
  for (const name of definition.bases) {
    const base = find(name);
    if (base?.kind !== "class") {
      // Under an alias, only the imported name shows what it is.
      bases.push(name, ...referencesOf(module, name));
      continue;
    }
    const overridden = new Set(members.map((each) => each.name));
    members.push(...base.members.filter((each) => !overridden.has(each.name)));
    bases.push(...base.bases);
  }
  return { ...definition, members, bases: [...new Set(bases)] };
}

/** What another file defines is reported at the line that brings it in. */
function atLine(definition: Definition, line: number): Definition {
  return { ...definition, line, members: definition.members.map((each) => atLine(each, line)) };
}
