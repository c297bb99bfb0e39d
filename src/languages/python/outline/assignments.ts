// Tells an assignment that makes a function or a class from one that holds data.
import type { Definition } from "./definitions.js";
import { leadingName, NAME } from "./names.js";

const DOTTED = new RegExp(String.raw`${NAME}(?:\.${NAME})*`, "gu");
const BARE_NAME = new RegExp(`^${DOTTED.source}$`, "u");
const STRING_OR_COMMENT = /"[^"\n]*"|'[^'\n]*'|#.*/g;
const MAKES_FUNCTION = /^[\s(]*(?:lambda\b|(?:functools\.)?partial(?:method)?\()/;
/** `decorator(…)(function)`. */
const DECORATES = new RegExp(String.raw`\)\(\s*(?:lambda\b[^]*|(${DOTTED.source})[\s,]*)\)$`, "u");
/** A function from outside the project is taken for a factory of tests only if its name says so. */
const FACTORY_NAME = /^(?:make|create|build|generate|gen)_?(?:\w+_)?test$|^(?:static|class)method$/i;

/** The names whose meaning `madeBy` may ask for. */
export function namesIn({ assigned }: Definition): string[] {
  const name = leadingName(assigned, 0);
  if (name === "type") return codeOf(assigned).match(DOTTED) ?? [];
  return [name, DECORATES.exec(codeOf(assigned))?.[1] ?? ""].filter(Boolean);
}

/** The function or class that the value is, or else the value itself. */
export function madeBy(value: Definition, find: (name: string) => Definition | undefined): Definition {
  const { name, line, fingerprint } = value;
  const code = codeOf(value.assigned);
  const as = (made: Definition): Definition => ({
    ...made,
    name,
    line,
    ...(made.kind === "function" && { fingerprint }),
  });
  const plainFunction: Definition = { ...value, kind: "function" };
  // `test_x = decorate(test_x)` is still the function above.
  if (find(name) && code.match(DOTTED)?.includes(name)) return value;
  if (MAKES_FUNCTION.test(code)) return plainFunction;

  const head = leadingName(code, 0);
  const source = head ? find(head) : undefined;
  if (BARE_NAME.test(code)) {
    if (source && source.kind !== "value") return as(source);
    // Hypothesis gives each state machine a TestCase with the one method runTest.
    const isMachine = head.endsWith(".TestCase") && !/(?:^|\.)(?:unittest|test)\.TestCase$/.test(head);
    const members = [{ ...plainFunction, name: "runTest" }];
    return isMachine ? { ...value, kind: "class", bases: ["unittest.TestCase"], members } : value;
  }
  if (!head || !code.slice(head.length).trimStart().startsWith("(") || !code.endsWith(")")) return value;
  const bases = head === "type" ? /,\s*\(([^()]*)\)/.exec(code)?.[1] : undefined;
  if (bases !== undefined) return { ...value, kind: "class", bases: bases.match(DOTTED) ?? [] };
  const decorated = DECORATES.exec(code);
  if (decorated) {
    const inner = decorated[1] === undefined ? plainFunction : find(decorated[1]);
    if (inner && inner.kind !== "value") return /\bfixture\b/.test(head) ? value : as(inner);
  }
  if (source?.kind !== "function")
    return !source && FACTORY_NAME.test(head.split(".").at(-1)!) ? plainFunction : value;
  const made = madeByCalling(source, find, new Set());
  return made ? as(made) : value;
}

function madeByCalling(
  factory: Definition,
  find: (name: string) => Definition | undefined,
  seen: Set<Definition>,
): Definition | undefined {
  seen.add(factory);
  for (const returned of factory.returns.map(codeOf)) {
    if (MAKES_FUNCTION.test(returned)) return { ...factory, members: [], decorators: [], yields: false };
    // A nested function that is returned, decorated or not, and not one that is called or given as a keyword.
    const inner = factory.members.find(({ name }) => returned === name || returned.endsWith(`(${name})`));
    if (inner) return inner;
    const next = returned.endsWith(")") ? find(leadingName(returned, 0)) : undefined;
    const made = next?.kind === "function" && !seen.has(next) && madeByCalling(next, find, seen);
    if (made) return made;
  }
  return undefined;
}

function codeOf(expression: string): string {
  return expression.replace(STRING_OR_COMMENT, (found) => (found[0] === "#" ? "" : '""')).trim();
}
