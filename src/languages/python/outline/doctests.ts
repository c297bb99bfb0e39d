// Finds the docstrings of a Python module that hold examples, each of which pytest collects as one doctest.
import type { Callable, Outline } from "../../../model/source.js";
import { fingerprintOf } from "../../../parser/fingerprint.js";
import { lineFinder } from "../../../parser/regions.js";
import { HEADER, matchAt } from "./definitions.js";
import type { Statement } from "./tokenizer.js";

export interface Doctest {
  /** The classes around its holder, and then the holder's own name. Empty for the module's docstring. */
  path: string[];
  line: number;
  start: number;
  docstring: string;
  /** Its holder is a function that cannot be called without arguments. */
  needsArguments: boolean;
}

const STRING = /[ru]?["']/iy;
const EXAMPLE = /(?:^|["'])[ \t]*>>>/m;
const REQUIRED_PARAMETER = /^[^(]*\(\s*\w+\s*(?::(?:[^=,)[]|\[[^\]]*\])*)?[,)]/;

export function doctestsIn(text: string, statements: Statement[]): Doctest[] {
  if (!text.includes(">>>")) return [];
  const lineAt = lineFinder(text);
  const scopes: { name: string; isClass: boolean; header: Statement }[] = [];
  return statements.flatMap((statement, at): Doctest | [] => {
    const { start, end, indent } = statement;
    while (scopes.length > 0 && scopes.at(-1)!.header.indent >= indent) scopes.pop();
    const [, isClass, name] = matchAt(HEADER, text, start) ?? [];
    if (name) scopes.push({ name: name.normalize("NFKC"), isClass: !!isClass, header: statement });
    const holder = scopes.at(-1);
    const isDocstring = statements[at - 1] === holder?.header && matchAt(STRING, text, start);
    // doctest does not look inside functions.
    if (!isDocstring || !scopes.slice(0, -1).every((each) => each.isClass)) return [];
    const docstring = text.slice(start, end);
    if (!EXAMPLE.test(docstring)) return [];
    const signature = holder && !holder.isClass ? text.slice(holder.header.start, holder.header.end) : "";
    const path = scopes.map((each) => each.name);
    return {
      path,
      line: lineAt(start),
      start,
      docstring,
      needsArguments: REQUIRED_PARAMETER.test(signature),
    };
  });
}

/**
 * A doctest is called `load.__doc__`. pytest's name for it, `shelf.load`, calls it too, and so does `load` unless that
 * is something else that a check could run. A doctest that no check names is no gap.
 */
export function withDoctests(outline: Outline, doctests: Doctest[], file: string): Outline {
  if (doctests.length === 0) return outline;
  const packages = file.replace(/(?:\/__init__)?\.py$/, "").split("/");
  const modules = packages.map((_, at) => packages.slice(at));
  const callables = doctests.map(({ path, line, start, docstring, needsArguments }): Callable => {
    const own = path.join(".");
    const isTaken = (name: string): boolean =>
      outline.suites.some(({ title }) => title === name.split(".").at(-1)) ||
      outline.callables.some(
        (each) =>
          each.name === name && !each.obstacle && (each.executable || name !== own || !needsArguments),
      );
    const aliases = [own, ...modules.map((module) => [...module, ...path].join("."))];
    return {
      name: [...path, "__doc__"].join("."),
      line,
      executable: false,
      fingerprint: fingerprintOf(docstring, 0, docstring.length),
      embedded: {
        start,
        end: start + docstring.length,
        aliases: aliases.filter((name) => name !== "" && !isTaken(name)),
      },
    };
  });
  return { ...outline, callables: [...outline.callables, ...callables] };
}
