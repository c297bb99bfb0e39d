// Reads the title and the body of one call that registers a test or a suite.
import type ts from "typescript";
import type { RegisteringCall } from "../../../model/source.js";
import { SyntaxKind } from "./compiler.js";
import {
  fingerprintOfBody,
  type FunctionNode,
  isCall,
  isFunction,
  isIdentifier,
  literalText,
  nameText,
  unwrapped,
} from "./nodes.js";
import { startOf } from "./syntax.js";

export function titleOf(call: ts.CallExpression, text: string): Pick<RegisteringCall, "title" | "computed"> {
  const first = call.arguments[0]!;
  const title = literalText(first) ?? nameIn(first);
  return title === undefined
    ? { title: nameOfComputed(text.slice(startOf(first, text), first.end)), computed: true }
    : { title };
}

export function bodyOf(
  call: ts.CallExpression,
  text: string,
): Pick<RegisteringCall, "generator" | "passes" | "wraps" | "fingerprint"> {
  const isAlone = call.arguments.length === 1;
  const body = call.arguments
    .map(unwrapped)
    .findLast((each) => isFunction(each) || (isIdentifier(each) && (each !== call.arguments[0] || isAlone)));
  const passes = call.arguments.slice(isAlone ? 0 : 1).find(isIdentifier);
  const wraps = body && isFunction(body) ? soleCallIn(body) : undefined;
  // A body may also be made by a call, as in `test("title", withDatabase(…))`.
  const made =
    body ??
    call.arguments.slice(1).find(isCall) ??
    (nameIn(call.arguments[0]!) === undefined ? undefined : call.arguments[0]);
  return {
    ...(body && isFunction(body) && body.asteriskToken && { generator: true }),
    ...(passes && !call.arguments.some(isFunction) && { passes: nameText(body ?? passes) }),
    ...(wraps && { wraps }),
    ...(made && { fingerprint: fingerprintOfBody(made, text) }),
  };
}

/** A test with no title takes the `name` of its options. */
function nameIn(first: ts.Node): string | undefined {
  const name = optionsIn(first)?.find((each) => nameText(each.name) === "name");
  const value = (name as ts.PropertyAssignment | undefined)?.initializer;
  return value && literalText(value);
}

function optionsIn(node: ts.Node): readonly ts.ObjectLiteralElementLike[] | undefined {
  const { kind, properties } = node as ts.ObjectLiteralExpression;
  return kind === SyntaxKind.ObjectLiteralExpression ? properties : undefined;
}

/** It names a gap in the baseline, so a formatter's choice of quotes, spaces and commas must not change it. */
function nameOfComputed(expression: string): string {
  const tight = (code: string): string =>
    code
      .replaceAll("'", '"')
      .replace(/,\s*(?=[)\]}])/g, "")
      .replace(/\s*([^\w\s"`$])\s*/g, "$1");
  const isTemplate = /^`[^`]*`$/.test(expression);
  const name = isTemplate ? expression.replace(/\$\{[^}]*\}/g, tight) : tight(expression);
  return name.replace(/\s+/g, " ").slice(0, 80);
}

/** The name of `fn`, where the body does nothing but call `fn()` or `fn(t)`. */
function soleCallIn({ body, parameters }: FunctionNode): string | undefined {
  let node: ts.Node | undefined = body;
  if (body?.kind === SyntaxKind.Block) {
    const { statements } = body as ts.Block;
    node = statements.length === 1 ? (statements[0] as ts.ExpressionStatement).expression : undefined;
  }
  const call = node && unwrapped(node);
  if (!call || !isCall(call)) return undefined;
  const passesOn = call.arguments.every(
    (each, at) => isIdentifier(each) && nameText(each) === nameText(parameters[at]?.name),
  );
  return passesOn ? nameText(call.expression) : undefined;
}
