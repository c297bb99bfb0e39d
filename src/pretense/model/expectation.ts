// Compares what a system did with what the model expects, and makes up what a fake does.
import { Domain, NotBound } from "../domains/domain.js";
import { copy, handles, isRecord, isSame, rewrite, type Path } from "../values/data.js";
import { isError } from "../values/show.js";
import { Fresh } from "./fresh.js";

/** A part of a result that the model left to the system. */
export interface MadeUp {
  path: Path;
  value: unknown;
  by: Fresh<unknown> | Domain<unknown>;
}

/** Deep equality, with recognisers; an instance of a class may stand for a record with the same fields. */
export function matches(
  expected: unknown,
  actual: unknown,
  madeUp: MadeUp[],
  path: (string | number)[] = [],
): boolean {
  if (typeof expected !== "object" || expected === null) return isSame(expected, actual);
  if (expected instanceof Fresh || expected instanceof Domain) {
    madeUp.push({ path: path.slice(), value: actual, by: expected });
    return expected instanceof Fresh ? expected.fits(actual) : expected.contains(actual);
  }
  if (expected === actual) return true;
  if (typeof actual !== "object" || actual === null || handles.has(expected)) return false;
  const isList = Array.isArray(expected);
  // Only cyclic data is this deep. The copies make a PretenseMap equal to a Map.
  if (path.length > 50 || !(isList || isRecord(expected))) return isSame(copy(expected), copy(actual));
  if (
    isList ? !Array.isArray(actual) || actual.length !== expected.length : !hasNoOtherFields(actual, expected)
  )
    return false;
  for (const key of isList ? expected.keys() : Object.keys(expected)) {
    const part = (expected as Record<string, unknown>)[key];
    path.push(key);
    const fits =
      isList || key in actual
        ? matches(part, (actual as Record<string, unknown>)[key], madeUp, path)
        : part instanceof Domain && part.contains(NotBound);
    path.pop();
    if (!fits) return false;
  }
  return true;
}

function hasNoOtherFields(actual: object, expected: object): boolean {
  if (!isRecord(actual) && Object.prototype.toString.call(actual) !== "[object Object]") return false;
  return Object.keys(actual).every((key) => Object.hasOwn(expected, key));
}

/** The class decides, with `code` where the expected error has one. Messages are not compared. */
export function errorMatches(expected: Error, actual: unknown): boolean {
  if (!isError(actual)) return false;
  const { code } = expected as { code?: unknown };
  if (code !== undefined && code !== (actual as { code?: unknown }).code) return false;
  if (expected.constructor.name !== "Error") return actual instanceof expected.constructor;
  // Every error is an Error, but a crash on `undefined.x` is not the refusal that the model means.
  return code !== undefined || !/^(Type|Reference|Range|Syntax)Error$/.test(actual.constructor.name);
}

/** A result that meets the expectation: each recogniser gives its example, each fresh value is made. */
export function realise(expected: unknown, make: (marker: Fresh<unknown>) => unknown): unknown {
  return rewrite(expected, (part) => {
    if (part instanceof Fresh) return { with: make(part) };
    if (part instanceof Domain) {
      const example: unknown = part.example();
      return { with: example === NotBound ? undefined : copy(example) };
    }
    if (handles.has(part as object)) return { with: part };
    if (!isRecord(part) || !Object.values(part).some(isOmitted)) return undefined;
    return {
      with: realise(Object.fromEntries(Object.entries(part).filter(([, field]) => !isOmitted(field))), make),
    };
  });
}

function isOmitted(field: unknown): boolean {
  return field instanceof Domain && field.example() === NotBound;
}
