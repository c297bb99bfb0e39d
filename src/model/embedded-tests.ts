// Tests that stand inside the product's code, as doctests do. Only they are test code, and the rest of their file is not.
import type { Callable, Outline, SourceFacts } from "./source.js";

// === CONTRACTS ===
// id: doctest_module_stays_source
//   given: a check that names a doctest, in the module that holds it
//   then: it passes and fails with the examples, and a falsifier may edit the module's code but not the examples
//   class: evidence
// === END CONTRACTS ===

const indexes = new WeakMap<Outline, Map<string, Callable>>();

/** `name` is what follows `self::`. */
export function embeddedTestNamed(name: string, outline: Outline): Callable | undefined {
  if (!indexes.has(outline)) {
    // Of two with one alias the later wins, so a function comes before the module that has its name.
    const names = outline.callables.flatMap((test) =>
      test.embedded ? [test.name, ...test.embedded.aliases].map((each) => [each, test] as const) : [],
    );
    indexes.set(outline, new Map(names));
  }
  return indexes.get(outline)!.get(name);
}

/** Whether the file has a check that makes all of it test code. */
export function hasOwnTests({ checks, outline }: SourceFacts): boolean {
  return checks.some(
    ({ fields: { call = "" } }) =>
      !outline || !embeddedTestNamed(call.replace(/^self::/, "").trim(), outline),
  );
}
