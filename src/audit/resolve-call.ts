// Resolves `call: self::name` to what the executor can really call in the declaring file.
import { isUnknown } from "../model/declaration.js";
import type { CallTarget } from "../model/graph.js";
import { groupBy } from "../model/group-by.js";
import { nearest } from "../model/nearest.js";
import type { Callable, Obstacle, Outline, Registration } from "../model/source.js";

// === CONTRACTS ===
// id: call_resolves_only_to_the_callable
//   given: a call that names a nested function, a generator, a name defined twice, an import path or a function that needs arguments
//   then: the audit reports an unresolved-call gap that says which
//   class: evidence
// === END CONTRACTS ===

export type Resolution =
  /** `covers` is every callable and registration that is this same check. */
  { target: CallTarget; covers: (Callable | Registration)[] } | { reason: string; remedy: string };

const PREFIX = "self::";

const OBSTACLES: Record<Obstacle, [string, string]> = {
  nested: ["is a nested function", "move it to the top level of the file"],
  generator: ["is a generator, so calling it would not run its body", "make it an ordinary function"],
  parameters: [
    "has required parameters that no framework supplies",
    "give them defaults, or register it with test()",
  ],
  fixture: ["is a fixture, not a test", "name a test that uses it"],
  "not-collected": [
    "is not a test method that pytest or unittest would collect",
    "name it test…, in a TestCase or a Test… class without __init__",
  ],
  "not-a-function": [
    "is not a function",
    "name a function, a test method, a test's title or a pretense witness",
  ],
};

/** Returns the resolver for one file. */
export function callResolver(outline: Outline): (call: string) => Resolution {
  const { callables, registrations, framework } = outline;
  const reachable = callables.filter(({ obstacle }) => obstacle !== "nested");
  const byName = groupBy(reachable, ({ name }) => name);
  const byBinding = groupBy(reachable, bindingOf);
  const byMethod = groupBy(reachable, ({ name }) =>
    name.includes(".") ? name.slice(name.lastIndexOf(".") + 1) : undefined,
  );
  const byTitle = groupBy(registrations, ({ title, computed }) => (computed ? undefined : title.trim()));
  const byFunction = groupBy(registrations, ({ passes, wraps }) => passes ?? wraps);

  function resolveFunction(callable: Callable): Resolution {
    const { name, obstacle } = callable;
    const binding = bindingOf(callable);
    const registered = byFunction.get(binding) ?? [];
    const covers = [...byBinding.get(binding)!, ...registered];
    const needsFramework =
      obstacle === "parameters" || (obstacle === "not-a-function" && registered.length > 0);
    const through = registered.filter(({ passes, computed }) => passes || (needsFramework && !computed));
    if (through[0] && (!obstacle || needsFramework)) {
      // Registered under several titles, it is found by the function itself, and each of them must pass.
      const registration: Registration =
        through.length > 1 && through[0].passes ? { ...through[0], computed: true } : through[0];
      return { target: { type: "registration", name, registration, framework: framework! }, covers };
    }
    return obstacle
      ? blocked(name, obstacle)
      : { target: { type: "function", name, binding, ...(framework && { framework }) }, covers };
  }

  function resolveTitle(registration: Registration): Resolution {
    const { title: name, passes, wraps, generator } = registration;
    const functions = byBinding.get(passes ?? wraps ?? "") ?? [];
    if (generator || functions[0]?.obstacle === "generator") return blocked(name, "generator");
    return {
      target: { type: "registration", name, registration, framework: framework! },
      covers: [registration, ...functions],
    };
  }

  function resolveName(name: string): Resolution {
    const functions =
      byName.get(name) ?? byMethod.get(name)?.filter(({ obstacle }) => obstacle !== "not-collected") ?? [];
    const titled = byTitle.get(name) ?? [];
    const [callable] = functions;
    const isOneCheck =
      titled.length === 1 && callable && (titled[0]!.passes ?? titled[0]!.wraps) === bindingOf(callable);
    if (titled.length > 0 && !isOneCheck) {
      const rivals = [...titled, ...functions.filter(({ obstacle }) => !obstacle)];
      return rivals.length > 1
        ? ambiguous(
            `"${name}" is the title or name of more than one test`,
            rivals,
            "give each a title of its own, or pass it a named function and name that",
          )
        : resolveTitle(titled[0]!);
    }
    if (functions.some((other) => other.name !== callable!.name)) {
      return ambiguous(
        `more than one method is named "${name}"`,
        functions,
        `say which: ${PREFIX}${callable!.name}`,
      );
    }
    if (functions.length > 1)
      return ambiguous(`"${name}" is defined twice`, functions, "rename or remove one");
    if (callable) return resolveFunction(callable);
    const uncallable = byMethod.get(name)?.[0] ?? callables.find((each) => each.name === name);
    if (uncallable?.obstacle) return blocked(name, uncallable.obstacle);
    return missing(name);
  }

  function missing(name: string): Resolution {
    const usable = reachable.filter(({ obstacle }) => !obstacle).map((each) => each.name);
    const suggestion = nearest(name, [...usable, ...byTitle.keys(), ...byMethod.keys()]);
    const isImportPath = /^\w+(?:\.\w+)+$/.test(name) && !byName.has(name.slice(0, name.indexOf(".")));
    const what = /\s/.test(name) ? "function or test titled" : "function";
    return {
      reason: isImportPath
        ? `"${name}" is a dotted import path, not a name in this file`
        : `no ${what} "${name}" in this file`,
      remedy: suggestion
        ? `did you mean ${PREFIX}${suggestion}?`
        : "name a top-level function, a test method or one test's literal title",
    };
  }

  return (call) => {
    if (call.startsWith(PREFIX)) return resolveName(call.slice(PREFIX.length).trim());
    if (isUnknown(call)) return { reason: "it is hmmm", remedy: `name the test: ${PREFIX}name` };
    const what = /^[\w./-]+[.:]\w+$/.test(call)
      ? "is a dotted import path, and the audit imports nothing"
      : `does not start with ${PREFIX}`;
    return {
      reason: `"${call}" ${what}`,
      remedy: `declare the check in the test's own file, as ${PREFIX}${call.split(/[.:]/).at(-1)}`,
    };
  };
}

function bindingOf({ binding, name }: Callable): string {
  return binding ?? name;
}

function blocked(name: string, obstacle: Obstacle): Resolution {
  const [reason, remedy] = OBSTACLES[obstacle];
  return { reason: `"${name}" ${reason}`, remedy };
}

function ambiguous(reason: string, rivals: { line: number }[], remedy: string): Resolution {
  return {
    reason: `${reason} (lines ${rivals
      .slice(0, 5)
      .map(({ line }) => line)
      .join(", ")})`,
    remedy,
  };
}
