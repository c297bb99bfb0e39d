// The ways to break one node of JavaScript or TypeScript.
import type ts from "typescript";
import type { Operator } from "../../../model/mutation.js";
import { SyntaxKind } from "../outline/compiler.js";
import { isCall, literalText, nameText, unwrapped } from "../outline/nodes.js";
import { startOf } from "../outline/syntax.js";
import type { MutantSite } from "../../mutating.js";

export type Breakage = Omit<MutantSite, "scope" | "probes">;

const SWAPS: [Operator, string][] = [
  ["comparison", "=== !==, !== ===, == !=, != ==, < >=, <= >, > <=, >= <"],
  ["boundary", "< <=, <= <, > >=, >= >"],
  ["arithmetic", "+ -, - +, * /, / *, % *, ** *, += -=, -= +=, *= /=, /= *=, %= *=, ++ --, -- ++"],
  ["arithmetic", "& |, | &, ^ &, << >>, >> <<, >>> <<, &= |=, |= &=, ^= &=, <<= >>=, >>= <<="],
  ["boolean", "&& ||, || &&, ?? &&, &&= ||=, ||= &&=, ??= &&="],
];
const OPPOSITES: Record<string, [Operator, string]> = {
  min: ["arithmetic", "max"],
  max: ["arithmetic", "min"],
  floor: ["arithmetic", "ceil"],
  ceil: ["arithmetic", "floor"],
  every: ["boolean", "some"],
  some: ["boolean", "every"],
};
const NOTHING = /^(?:undefined|null|void 0)$/;

export function breakagesOf(node: ts.Node, parent: ts.Node, text: string): Breakage[] {
  const source = (part: ts.Node): string => text.slice(startOf(part, text), part.end);
  const replace = (part: ts.Node, operator: Operator, replacement: string, erases = false): Breakage[] =>
    source(part) === replacement
      ? []
      : [{ start: startOf(part, text), end: part.end, operator, replacement, erases }];
  const erase = (value: ts.Node): Breakage[] =>
    NOTHING.test(source(value)) ? [] : replace(value, "return-value", "undefined", true);
  const force = (condition: ts.Node | undefined, ...values: string[]): Breakage[] =>
    values.flatMap((value) => (condition ? replace(condition, "condition", value) : []));

  switch (node.kind) {
    case SyntaxKind.BinaryExpression: {
      const { left, operatorToken, right } = node as ts.BinaryExpression;
      const joinsText = source(operatorToken).startsWith("+") && [left, right].some(isText);
      return joinsText ? [] : swaps(startOf(operatorToken, text), source(operatorToken));
    }
    case SyntaxKind.PostfixUnaryExpression:
      return swaps(node.end - 2, text.slice(node.end - 2, node.end));
    case SyntaxKind.PrefixUnaryExpression: {
      const { operand } = node as ts.PrefixUnaryExpression;
      const sign = text.slice(startOf(node, text), operand.pos);
      if (sign.length === 2) return swaps(startOf(node, text), sign);
      return sign === "+" ? [] : replace(node, sign === "!" ? "boolean" : "arithmetic", source(operand));
    }
    case SyntaxKind.TrueKeyword:
    case SyntaxKind.FalseKeyword:
      return replace(node, "boolean", String(node.kind === SyntaxKind.FalseKeyword));
    case SyntaxKind.NumericLiteral: {
      const value = Number((node as ts.NumericLiteral).text);
      return replace(node, "literal", String(value + 1 === value ? 1 : value + 1));
    }
    case SyntaxKind.BigIntLiteral:
      return replace(node, "literal", `${BigInt(source(node).replace(/[_n]/g, "")) + 1n}n`);
    case SyntaxKind.StringLiteral:
    case SyntaxKind.NoSubstitutionTemplateLiteral:
    case SyntaxKind.TemplateExpression:
      return parent.kind === SyntaxKind.TaggedTemplateExpression ? [] : replace(node, "literal", '"mutated"');
    case SyntaxKind.IfStatement:
      return force((node as ts.IfStatement).expression, "true", "false");
    case SyntaxKind.ConditionalExpression:
      return force((node as ts.ConditionalExpression).condition, "true", "false");
    case SyntaxKind.WhileStatement:
    case SyntaxKind.DoStatement:
      return force((node as ts.WhileStatement).expression, "false");
    case SyntaxKind.ForStatement:
      return force((node as ts.ForStatement).condition, "false");
    case SyntaxKind.ReturnStatement: {
      const { expression } = node as ts.ReturnStatement;
      return expression ? erase(expression) : replace(node, "removed-statement", ";");
    }
    case SyntaxKind.ArrowFunction: {
      const { body } = node as ts.ArrowFunction;
      return body.kind === SyntaxKind.Block ? [] : erase(body);
    }
    case SyntaxKind.ThrowStatement:
      return replace(node, "removed-throw", ";");
    case SyntaxKind.BreakStatement:
    case SyntaxKind.ContinueStatement:
      return replace(node, "removed-statement", ";");
    case SyntaxKind.ExpressionStatement: {
      const expression = unwrapped((node as ts.ExpressionStatement).expression);
      if (/^(?:module\.exports|exports\.|super\()/.test(source(node))) return [];
      return replace(node, isCall(expression) ? "removed-call" : "removed-statement", ";");
    }
    case SyntaxKind.CallExpression: {
      const { expression: callee, arguments: args } = node as ts.CallExpression;
      const method =
        callee.kind === SyntaxKind.PropertyAccessExpression
          ? (callee as ts.PropertyAccessExpression)
          : undefined;
      const name = nameText(method?.name) ?? "";
      const opposite = Object.hasOwn(OPPOSITES, name) ? replace(method!.name, ...OPPOSITES[name]!) : [];
      const kept =
        method && !/^(?:this|super|[A-Z][a-z]\w*|JSON)$/.test(source(method.expression))
          ? method.expression
          : args[0];
      const isUsed = parent.kind !== SyntaxKind.ExpressionStatement;
      if (!kept || !isUsed || kept.kind === SyntaxKind.SpreadElement) return opposite;
      const isBare = /^[\w$.]+$/.test(source(kept)) || kept === method?.expression;
      return [...opposite, ...replace(node, "removed-call", isBare ? source(kept) : `(${source(kept)})`)];
    }
    default:
      return [];
  }
}

function swaps(start: number, token: string): Breakage[] {
  return SWAPS.flatMap(([operator, pairs]) =>
    pairs.split(", ").flatMap((pair) => {
      const [from, replacement = ""] = pair.split(" ");
      return from === token ? { start, end: start + token.length, operator, replacement, erases: false } : [];
    }),
  );
}

function isText(node: ts.Node): boolean {
  return literalText(node) !== undefined || node.kind === SyntaxKind.TemplateExpression;
}
