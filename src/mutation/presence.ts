// Tells whether a failed assertion asks no more than that some result came back. doctrine/mutation.md says why.
import type { Demand, TestAssertion, Vocabulary } from "../languages/mutating.js";
import type { AssertionDetail, Frame } from "../model/outcome.js";
import { type FailedByAssertion, type TestCode, vocabularyOf } from "./failure.js";

// === CONTRACTS ===
// id: hollow_check_never_earns_the_rung
//   given: a check that asserts nothing, or only that some result came back
//   then: its contract is not mutation-verified by search, and a twin whose check asserts the value is
//   class: evidence
// === END CONTRACTS ===

const EXIT_CODE = /(?:\.status|\breturncode|\bexit_?code)$/i;
/** A call that answers yes or no, for frameworks that do not say what value they found. */
const PREDICATE =
  /\b(?:includes|every|some|any|test|has|starts[wW]ith|ends[wW]ith|(?:is|has|can)[A-Z_]\w*)\(/;

export async function asksOnlyPresence(
  { failure, isModel }: FailedByAssertion,
  code: TestCode,
): Promise<boolean> {
  const [innermost, ...callers] = failure.frames;
  const words = isModel ? undefined : vocabularyOf(innermost!.file);
  if (!words) return false;
  const readings = await possibleDemands(failure, words, code);
  if (readings.some((demands) => areHollow(demands, failure, words))) return true;

  // A helper that asserts its argument is as strong as the condition that it was given.
  const caller = callers.find(({ file }) => code.isTest(file));
  if (!caller || !readings.flat().every(({ relation }) => relation === "true")) return false;
  const relayed = (await assertionsAt(caller, true, code)).flatMap(({ demands }) => demands);
  const isWeak = (demand: Demand): boolean => isPresence(demand, words);
  return relayed.some(isWeak) && relayed.every((demand) => isWeak(demand) || demand.relation === "true");
}

/** The demands of the assertion that failed, or of each that it could be where the frame's line cannot be right. */
async function possibleDemands(
  failure: AssertionDetail,
  words: Vocabulary,
  code: TestCode,
): Promise<Demand[][]> {
  const frame = failure.frames[0]!;
  const lines = code.text(frame.file).split("\n");
  const name = words.assertionName?.exec(failure.message)?.[1] ?? "";
  const spellsName = ({ line, endLine }: TestAssertion): boolean =>
    lines.slice(line - 1, endLine).some((text) => text.includes(name));
  const covering = await assertionsAt(frame, false, code);
  // A transform that gives no source map shifts the lines, onto another assertion or past the end.
  const isShifted = frame.line > lines.length || (name !== "" && !covering.some(spellsName));
  if (!isShifted) return [covering.flatMap(({ demands }) => demands)];
  const all = await code.assertions(frame.file);
  return all.filter((each) => !each.relayed && spellsName(each)).map(({ demands }) => demands);
}

/** The smallest assertions that cover the line. */
async function assertionsAt(
  { file, line }: Frame,
  relayed: boolean,
  code: TestCode,
): Promise<TestAssertion[]> {
  const covering = (await code.assertions(file)).filter(
    (each) => each.relayed === relayed && each.line <= line && line <= each.endLine,
  );
  const shortest = Math.min(...covering.map((each) => each.endLine - each.line));
  return covering.filter((each) => each.endLine - each.line === shortest);
}

function areHollow(demands: Demand[], { actual, message }: AssertionDetail, words: Vocabulary): boolean {
  const sawFalse = /^false$/i.test(actual ?? "") || words.sawFalse.test(message);
  const isValueUnknown = actual === undefined && !words.showsValue.test(message);
  const asksPresence = (demand: Demand): boolean => isPresence(demand, words);
  // A bare value is tested for presence, unless it is a yes or no that came out as no.
  const isAnswer = ({ left }: Demand): boolean =>
    PREDICATE.test(left) ? sawFalse || isValueUnknown : sawFalse && !demands.some(asksPresence);
  const isWeak = (demand: Demand): boolean =>
    asksPresence(demand) || (demand.relation === "true" && !isAnswer(demand));
  return demands.length > 0 && demands.every(isWeak);
}

function isPresence({ relation, left, right }: Demand, words: Vocabulary): boolean {
  const { empty, size, type, existence, notANumber } = words;
  const isSize = size.test(left);
  switch (relation) {
    case "type":
    case "completes":
      return true;
    case "true":
      return existence.test(left);
    case "false":
      return notANumber.test(left);
    case "==":
      return (
        type.test(left) ||
        type.test(right) ||
        (EXIT_CODE.test(left) && right === "0") ||
        (right.toLowerCase() === "true" && existence.test(left))
      );
    case "!=":
      return empty.test(left) || empty.test(right) || type.test(left) || (isSize && right === "0");
    case ">":
    case ">=":
      return isSize && (right === "0" || (relation === ">=" && right === "1"));
    case "<":
      return left === "0" && size.test(right);
    default:
      return false;
  }
}
