// A test's one identity, and the one matcher that says whether a check names it.
import type { CallTarget } from "./graph.js";

export interface TestId {
  file: string;
  /** The titles of its suites or the names of its classes, outermost first, and then its own. */
  path: string[];
}

/** A test as its runner registered it. The cases of a parametrized function all have that function's path. */
export interface RegisteredTest extends TestId {
  /** For a row of a table: the title as it was passed, before the row's values were filled in. */
  template?: string | undefined;
  /** The name of the function that was passed as its body. */
  body?: string | undefined;
  /** The runner found it by its name, as a function or a method, and no call registered it. */
  isFunction?: boolean | undefined;
  /** True where the call that registered it is known to stand in another file than `file`. */
  isFromHelper?: boolean | undefined;
  /** The lines of `file` that were on the stack as it was registered. Present where a check's call has `wrappedAt`. */
  lines?: number[] | undefined;
}

/** Titles are compared whole, never as patterns. */
export function isNamedBy(target: CallTarget, test: Omit<RegisteredTest, "file">): boolean {
  const { path, template, body, isFunction, isFromHelper } = test;
  // Each test of a file meets each of its checks, so the cheap comparisons come first.
  const own = path[path.length - 1] ?? "";
  if (target.type === "function")
    return !!isFunction && target.name.endsWith(own) && path.join(".") === target.name;
  if (target.type === "suite") return isInside(target.path, path.slice(0, -1), target.floats);
  const { title, computed, passes, table, suites: written, floats } = target.registration;
  // A wrapper may change the title and add suites, so each test that the written call registers is known by its line.
  if (target.registration.wrappedAt?.some((line) => test.lines?.includes(line)))
    return isInside(written, path.slice(0, -1), true);
  if (computed) return passes !== undefined && body === passes;
  const isTitled = table ? template === title : template === undefined && own === title;
  const isAsDeep = floats || path.length - 1 === written.length;
  return isTitled && !isFromHelper && isAsDeep && isInside(written, path.slice(0, -1), floats);
}

/** A call that `floats` stands in a function, which may be called from suites that do not enclose it in the text. */
function isInside(written: (string | null)[], actual: string[], floats: boolean | undefined): boolean {
  if (!floats)
    return (
      written.length <= actual.length && written.every((title, at) => (title ?? actual[at]) === actual[at])
    );
  return actual.reduce((at, name) => ((written[at] ?? name) === name ? at + 1 : at), 0) >= written.length;
}
