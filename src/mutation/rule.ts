// Judges what a check made of a mutant, and whether a kill is one that earns the rung. doctrine/mutation.md says why.
import type { Earning, MutantStatus } from "../model/mutation.js";
import type { AssertionDetail, Frame, Outcome } from "../model/outcome.js";
import type { Assertion, Claim } from "./analysis.js";

// === CONTRACTS ===
// id: hollow_check_never_earns_the_rung
//   given: a check that asserts nothing, or only that some result came back
//   then: its contract is not mutation-verified, and a twin whose check asserts the value is
//   class: evidence
//
// id: products_own_assert_is_a_crash
//   given: a mutant that only trips an assert in the product
//   then: it counts as crashed, and earns nothing
//   class: evidence
// === END CONTRACTS ===

/** `erased`: nothing came back. `presence`: the assertion asks no more than that something does. */
export type Flaw = "erased" | "presence";

export type Verdict =
  | { status: Exclude<MutantStatus, "killed"> }
  | { status: "killed"; assertion: Earning["assertion"]; flaw?: Flaw };

export interface TestCode {
  isTest(file: string): boolean;
  assertions(file: string): Promise<Assertion[]>;
}

const LONGEST_MESSAGE = 500;
const ABSENT = /^(?:undefined|null|None|b?'')$/;
/** An assertion that quotes the dying words of a process that the check started. */
const QUOTES_CRASH = /Traceback \(most recent call last\)|\bNode\.js v\d/;
const EMPTY = /^(?:undefined|null|None|void 0|NaN|b?""|b?''|\[\]|\{\}|\(\))$/;
const SIZE = /^len\(|\.(?:length|size)$/;
const TYPE = /^typeof\b|^expect\.any|^type\(|\.(?:__class__|constructor)\b/;
const EXISTENCE =
  /^(?:isinstance|hasattr|callable|bool|len|Boolean|Array\.isArray|Number\.is\w+|math\.isfinite)\(/;
const EXIT_CODE = /(?:\.status|\breturncode|\bexit_?code)$/i;
/** A call that answers yes or no, for frameworks that do not say what value they found. */
const PREDICATE =
  /\b(?:includes|every|some|any|test|has|starts[wW]ith|ends[wW]ith|(?:is|has|can)[A-Z_]\w*)\(/;
/** Here the "actual" value that is absent is an exception, and not a result. */
const NO_EXCEPTION = /^Missing expected|\bto (?:throw|be thrown)/;
const SAW_FALSE = /^(?:assert False\b|False is not true|expected false to be truthy|Received: false)/m;

export async function verdictOf(outcome: Outcome, erases: boolean, code: TestCode): Promise<Verdict> {
  if (outcome.status === "PASS") return { status: "survived" };
  if (outcome.status !== "FAIL") return { status: outcome.reason === "timeout" ? "timed-out" : "crashed" };
  const failure = outcome.assertion;
  const frames = failure.frames;
  const isModel = failure.name === "Counterexample";
  const isOwn = isModel ? !isModelsCrash(failure) : !!frames[0] && code.isTest(frames[0].file);
  if (failure.byException || !isOwn || QUOTES_CRASH.test(failure.message)) return { status: "crashed" };

  const { file = "", line = 1, source = "" } = frames.find((frame) => code.isTest(frame.file)) ?? {};
  const message = failure.message.replace(/\u001B\[[\d;]*m/g, "");
  const assertion = { file, line, source, message: message.slice(0, LONGEST_MESSAGE) };
  const sawNothing = isModel
    ? /^actual: +returns (?:undefined|null)$/m.test(message)
    : ABSENT.test(failure.actual?.trim() ?? "") && !ABSENT.test(failure.expected ?? "");
  if (erases || (sawNothing && !NO_EXCEPTION.test(message)))
    return { status: "killed", assertion, flaw: "erased" };
  const isHollow = !isModel && (await asksOnlyPresence({ ...failure, message }, code));
  return { status: "killed", assertion, ...(isHollow && { flaw: "presence" }) };
}

/** pretense reports an exception that the model did not foresee as a counterexample too. */
function isModelsCrash({ message }: AssertionDetail): boolean {
  return /^actual: +throws/m.test(message) && !/^expected: +throws/m.test(message);
}

async function asksOnlyPresence(failure: AssertionDetail, code: TestCode): Promise<boolean> {
  const [innermost, ...callers] = failure.frames;
  const claims = await claimsAt(innermost!, false, code);
  const sawFalse = /^(?:false|False)$/.test(failure.actual ?? "") || SAW_FALSE.test(failure.message);
  const isValueUnknown =
    failure.actual === undefined && !/^assert |is not true|truthy|Received/m.test(failure.message);
  // A bare value is tested for presence, unless it is a yes or no that came out as no.
  const isAnswer = ({ left }: Claim): boolean =>
    PREDICATE.test(left) ? sawFalse || isValueUnknown : sawFalse && !claims.some(isPresence);
  const isWeak = (claim: Claim): boolean =>
    isPresence(claim) || (claim.relation === "true" && !isAnswer(claim));
  if (claims.length > 0 && claims.every(isWeak)) return true;

  // A helper that asserts its argument is as strong as the condition that it was given.
  const caller = callers.find(({ file }) => code.isTest(file));
  if (!caller || !claims.every(({ relation }) => relation === "true")) return false;
  const relayed = await claimsAt(caller, true, code);
  return relayed.some(isPresence) && relayed.every((claim) => isPresence(claim) || claim.relation === "true");
}

/** The claims of the smallest assertions that cover the line. */
async function claimsAt({ file, line }: Frame, relayed: boolean, code: TestCode): Promise<Claim[]> {
  const covering = (await code.assertions(file)).filter(
    (each) => each.relayed === relayed && each.line <= line && line <= each.endLine,
  );
  const shortest = Math.min(...covering.map((each) => each.endLine - each.line));
  return covering.filter((each) => each.endLine - each.line === shortest).flatMap(({ claims }) => claims);
}

function isPresence({ relation, left, right }: Claim): boolean {
  const isSize = SIZE.test(left);
  switch (relation) {
    case "type":
    case "completes":
      return true;
    case "true":
      return EXISTENCE.test(left);
    case "false":
      return /^(?:Number\.isNaN|isNaN|math\.isnan)\(/.test(left);
    case "==":
      return (
        TYPE.test(left) ||
        TYPE.test(right) ||
        (EXIT_CODE.test(left) && right === "0") ||
        (right.toLowerCase() === "true" && EXISTENCE.test(left))
      );
    case "!=":
      return EMPTY.test(left) || EMPTY.test(right) || TYPE.test(left) || (isSize && right === "0");
    case ">":
    case ">=":
      return isSize && (right === "0" || (relation === ">=" && right === "1"));
    case "<":
      return left === "0" && SIZE.test(right);
    default:
      return false;
  }
}
