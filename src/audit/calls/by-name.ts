// Resolves a function's name, a method's name or a test's bare title.
import type { ObstacleWording } from "../../languages/reading.js";
import { groupBy } from "../../model/lists/group-by.js";
import type { Callable, Outline, RegisteringCall, Registration } from "../../model/source.js";
import { bindingOf, type Position, registrationOf, wrappedLinesOf, type WrittenTest } from "./positions.js";
import { ambiguous, blocked, PREFIX, type Resolution } from "./resolution.js";

export interface NameIndex {
  /** Undefined where nothing has this name, or where only tests that their paths may tell apart share it. */
  resolve(name: string): Resolution | undefined;
}

export function nameIndex(
  outline: Outline,
  positionsOf: (test: WrittenTest) => Position[],
  wording: ObstacleWording | undefined,
): NameIndex {
  const { callables, registrations, framework } = outline;
  const reachable = callables.filter(({ obstacle }) => obstacle !== "nested");
  const byName = groupBy(reachable, ({ name }) => name);
  const byBinding = groupBy(reachable, bindingOf);
  const byMethod = groupBy(reachable, ({ name }) =>
    name.includes(".") ? name.slice(name.lastIndexOf(".") + 1) : undefined,
  );
  // A call that a run finds by its line can be named by the expression that computes its title.
  const byTitle = groupBy(registrations, ({ title, computed, wrappedAt }) =>
    computed && !wrappedAt ? undefined : title.trim(),
  );
  const byFunction = groupBy(registrations, ({ passes, wraps }) => passes ?? wraps);

  function resolveFunction(callable: Callable): Resolution {
    const { name, obstacle } = callable;
    const binding = bindingOf(callable);
    const registered = byFunction.get(binding) ?? [];
    const covers = [...byBinding.get(binding)!, ...registered].flatMap(positionsOf);
    const needsFramework =
      obstacle === "parameters" || (obstacle === "not-a-function" && registered.length > 0);
    const through = registered.filter(({ passes, computed }) => passes || (needsFramework && !computed));
    if (through[0] && (!obstacle || needsFramework)) {
      // Registered under several titles, it is found by the function itself, and each of them must pass.
      const first = { ...registrationOf(through[0]), ...wrappedLinesOf(through) };
      const registration: Registration =
        through.length > 1 && first.passes ? { ...first, computed: true } : first;
      return { target: { type: "registration", name, registration, framework: framework! }, covers };
    }
    return obstacle
      ? blocked(name, obstacle, wording)
      : { target: { type: "function", name, binding, ...(framework && { framework }) }, covers };
  }

  function resolveTitle(call: RegisteringCall): Resolution {
    const { title: name, passes, wraps, generator } = call;
    const functions = byBinding.get(passes ?? wraps ?? "") ?? [];
    if (generator || functions[0]?.obstacle === "generator") return blocked(name, "generator");
    return {
      target: { type: "registration", name, registration: registrationOf(call), framework: framework! },
      covers: [call, ...functions].flatMap(positionsOf),
    };
  }

  function resolve(name: string): Resolution | undefined {
    const functions =
      byName.get(name) ?? byMethod.get(name)?.filter(({ obstacle }) => obstacle !== "not-collected") ?? [];
    const titled = byTitle.get(name) ?? [];
    const [callable] = functions;
    const isOneCheck =
      titled.length === 1 && callable && (titled[0]!.passes ?? titled[0]!.wraps) === bindingOf(callable);
    if (titled.length > 0 && !isOneCheck) {
      const rivals = functions.filter(({ obstacle }) => !obstacle);
      if (rivals.length === 0) return titled.length === 1 ? resolveTitle(titled[0]!) : undefined;
      const reason = `"${name}" is the title or name of more than one test`;
      return ambiguous(reason, [...titled, ...rivals], "rename the function, or name the test by its path");
    }
    if (functions.some((other) => other.name !== callable!.name))
      return ambiguous(
        `more than one method is named "${name}"`,
        functions,
        `say which: ${PREFIX}${callable!.name}`,
      );
    if (functions.length > 1)
      return ambiguous(`"${name}" is defined twice`, functions, "rename or remove one");
    if (callable) return resolveFunction(callable);
    const uncallable = byMethod.get(name)?.[0] ?? callables.find((each) => each.name === name);
    return uncallable?.obstacle && blocked(name, uncallable.obstacle, wording);
  }

  return { resolve };
}
