// Says, by the rules of the JavaScript frameworks, whether a call registers a test or a suite.
import { discoveriesOf } from "../../../frameworks/discoveries.js";
import type { RegisteringRules } from "./registering-rules.js";

/** Where an expression leads: `it.skip`, imported from node:test, is `{ module: "node:test", path: ["it", "skip"] }`. */
export interface NameOrigin {
  /** Undefined for a global. */
  module: string | undefined;
  path: string[];
  /** The first of `path` is only the local name of the module's default export. */
  isDefault?: true;
  /** It was traced through another file, a condition or a variable inside a function. */
  indirect?: true;
}

const FRAMEWORKS = discoveriesOf<RegisteringRules>("javascript");
const BY_MODULE = new Map(FRAMEWORKS.flatMap((each) => each.rules.modules.map((module) => [module, each])));

/** Runners that msdmd does not know use the same words, and their tests are gaps all the same. */
const wordsOf = (pick: (rules: RegisteringRules) => string[] | undefined): Set<string> =>
  new Set(FRAMEWORKS.flatMap(({ rules }) => pick(rules) ?? []));
const TESTS = wordsOf(({ tests }) => tests);
const SUITES = wordsOf(({ suites }) => suites);
const ORDINARY = wordsOf(({ ordinaryWords }) => ordinaryWords);
const TABLES = wordsOf(({ tables }) => tables);
const RETITLING = wordsOf(({ retitling }) => retitling);
const CURRIED = new Set([...wordsOf(({ curried }) => curried), ...TABLES, ...RETITLING]);
const MODIFIERS = wordsOf(({ modifiers }) => modifiers);
const GLOBALS = wordsOf(({ globals }) => globals);

const GLOBAL_OBJECTS = wordsOf(({ globalObject }) => (globalObject ? [globalObject] : []));

export function originOfGlobal(name: string): NameOrigin {
  return GLOBAL_OBJECTS.has(name) ? { module: name, path: [] } : { module: undefined, path: [name] };
}

export function frameworkOf(module: string | undefined): string | undefined {
  return BY_MODULE.get(module ?? "")?.name;
}

export function kindOf({ module, path }: NameOrigin): "test" | "suite" | undefined {
  const rules = BY_MODULE.get(module ?? "")?.rules;
  const names = path.filter((name) => !MODIFIERS.has(name) && !CURRIED.has(name));
  const last = names.pop();
  if (last === undefined)
    return rules?.defaultExport === "test" || (rules?.defaultExport && path.length > 0) ? "test" : undefined;
  if (!names.every((name) => name === "test" || name === rules?.rootName)) return undefined;
  if (ORDINARY.has(last) && module !== undefined && !rules?.ordinaryWords?.includes(last)) return undefined;
  return TESTS.has(last) ? "test" : SUITES.has(last) ? "suite" : undefined;
}

export const hasConditions = ({ module }: NameOrigin): boolean =>
  !!BY_MODULE.get(module ?? "")?.rules.hasConditions;
export const isCurried = (name: string | undefined): boolean => CURRIED.has(name ?? "");
export const isTable = ({ path }: NameOrigin): boolean => path.some((name) => TABLES.has(name));
export const isRetitled = ({ path }: NameOrigin): boolean => path.some((name) => RETITLING.has(name));
export const isOrdinaryWord = ({ path }: NameOrigin): boolean => path.some((name) => ORDINARY.has(name));

export function isRunnersGlobal(origin: NameOrigin | undefined): boolean {
  return !!origin && origin.module === undefined && GLOBALS.has(origin.path[0]!);
}
