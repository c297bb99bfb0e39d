// Reads what each assertion in a JavaScript test demands: node:assert, tap, chai, and `expect`.
import type ts from "typescript";
import { forEachChild, SyntaxKind } from "../outline/compiler.js";
import { isCall, isIdentifier, isVariable, nameText, pathOf, unwrapped } from "../outline/nodes.js";
import { startOf } from "../outline/syntax.js";
import { lineFinder } from "../../../parser/regions.js";
import type { TestAssertion, Demand } from "../../mutating.js";

type Relation = Demand["relation"];

/** Each gives the relation, and the right side where the name implies one. */
const METHODS: [RegExp, Relation, string?][] = [
  [/^(?:assert|strict|ok|isOk|toBeTruthy|isTrue|true)$/, "true"],
  [/^(?:notOk|isNotOk|toBeFalsy|isFalse|false)$/, "false"],
  [/^(?:toBeDefined|isDefined|isNotNull|isNotEmpty|isNotNaN|exists?|anything)$/, "!=", "null"],
  [/^(?:toBeUndefined|toBeNull|toBeNaN|undefined|null|empty)$/, "==", "null"],
  [/^(?:not|notSame|strictNotSame|not(?:Deep)?(?:Strict)?Equal)$/, "!="],
  [/^(?:(?:deep|strict|deepStrict)?[eE]quals?|eql|same|strictSame|toBe|to(?:Strict)?Equal)$/, "=="],
  [/^(?:toBeGreaterThan|isAbove|above|greaterThan)$/, ">"],
  [/^(?:toBeGreaterThanOrEqual|isAtLeast|least)$/, ">="],
  [
    /^(?:type|typeOf|instanceOf|toBeInstanceOf|toBeTypeOf|an?|is(?:String|Number|Object|Array|Boolean|Function))$/,
    "type",
  ],
  [/^(?:doesNotThrow|doesNotReject|resolves|ifError|error)$/, "completes"],
];
const ASSERTERS = /^(?:assert|strict|t|tap)$/;
/** Whatever name node:assert was imported under. */
const ASSERT_METHODS = /^(?:ok|fail|doesNot(?:Throw|Reject))$|[eE]qual$/;
const OPERATORS: Record<string, Relation> = { "===": "==", "!==": "!=", instanceof: "type" };
const NEGATIONS: Partial<Record<Relation, Relation>> = {
  "==": "!=",
  "!=": "==",
  "<": ">=",
  "<=": ">",
  ">": "<=",
  ">=": "<",
};

export function assertionsOf(source: ts.SourceFile): TestAssertion[] {
  const { text } = source;
  const lineAt = lineFinder(text);
  const found: TestAssertion[] = [];
  /** What each name was last bound to, in reading order. */
  const bindings = new Map<string, ts.Node>();
  const spell = (node: ts.Node | undefined): string =>
    node ? text.slice(startOf(node, text), node.end) : "";
  const resolved = (node: ts.Node): ts.Node =>
    unwrapped((isIdentifier(unwrapped(node)) && bindings.get(nameText(unwrapped(node))!)) || node);

  /** What it takes to demand that `given` be true, or false. */
  function demandsOf(given: ts.Node, wanted: boolean, depth = 0): Demand[] {
    const node = depth < 20 ? resolved(given) : given;
    const { operand, left, right, operatorToken } = node as unknown as Partial<Record<string, ts.Node>>;
    if (operand && spell(node).startsWith("!")) {
      const isDoubled = wanted && spell(node).startsWith("!!");
      return isDoubled
        ? [{ relation: "!=", left: spell(operand), right: "null" }]
        : demandsOf(operand, !wanted, depth + 1);
    }
    const token = spell(operatorToken);
    if (token === "&&" || token === "||")
      return [left!, right!].flatMap((side) => demandsOf(side, wanted, depth + 1));
    if (/^(?:[=!]==?|[<>]=?|instanceof)$/.test(token))
      return compared(OPERATORS[token] ?? (token as Relation), left!, right, wanted, depth + 1);
    return [{ relation: wanted ? "true" : "false", left: spell(node), right: "" }];
  }

  function compared(
    relation: Relation,
    left: ts.Node,
    right: ts.Node | string | undefined,
    wanted: boolean,
    depth = 0,
  ): Demand[] {
    if (relation === "true" || relation === "false")
      return demandsOf(left, wanted === (relation === "true"), depth);
    const other = typeof right === "string" ? right : spell(right);
    if (relation === "==" && /^(?:true|false)$/.test(other)) {
      const inner = demandsOf(left, wanted === (other === "true"), depth + 1);
      if (inner.some((demand) => !/^(?:true|false)$/.test(demand.relation))) return inner;
    }
    return [
      {
        relation: wanted ? relation : (NEGATIONS[relation] ?? "other"),
        left: spell(resolved(left)),
        right: other,
      },
    ];
  }

  function demandsOfChain(node: ts.Node, guard: Demand[] | undefined): Demand[] | undefined {
    const [head = "", ...rest] = pathOf(node) ?? [];
    const method = rest.at(-1) ?? head;
    const args = isCall(node) ? [...node.arguments] : [];
    const isExpectation = head === "expect" && rest.length > 0;
    if (!isExpectation && !ASSERTERS.test(head) && !(isCall(node) && ASSERT_METHODS.test(method)))
      return undefined;
    if (/^(?:fail|unreachable)$/.test(method)) return guard ?? [{ relation: "other", left: "", right: "" }];
    const wanted = !(isExpectation && rest.includes("not"));
    const [left, right] = isExpectation ? [subjectOf(node), args[0]] : args;
    if (!wanted && /^(?:toThrow(?:Error)?|throws?)$/.test(method))
      return [{ relation: "completes", left: "", right: "" }];
    // The class of a rejection says which failure it was, as the class of a result says nothing of its value.
    if (wanted && isExpectation && rest.includes("rejects"))
      return [{ relation: "other", left: "", right: "" }];
    if (method === "toHaveLength")
      return [{ relation: wanted ? "==" : "!=", left: `${spell(left)}.length`, right: spell(right) }];
    const [, relation = "other", implied] = METHODS.find(([names]) => names.test(method)) ?? [];
    return left ? compared(relation, left, implied ?? right, wanted) : undefined;
  }

  /** `guard` is what must have been untrue for control to get here. */
  function visit(node: ts.Node, parent: ts.Node, guard: Demand[] | undefined): void {
    const add = (demands: Demand[], relayed = false): void =>
      void found.push({ line: lineAt(startOf(node, text)), endLine: lineAt(node.end), demands, relayed });
    const isChain =
      isCall(node) ||
      (node.kind === SyntaxKind.PropertyAccessExpression && parent.kind === SyntaxKind.ExpressionStatement);
    const isLink = parent.kind === SyntaxKind.PropertyAccessExpression;
    const demands = isChain && !isLink ? demandsOfChain(node, guard) : undefined;
    if (demands) add(demands);
    else if (node.kind === SyntaxKind.ThrowStatement && guard) add(guard);
    else if (isCall(node) && node.arguments[0] && !isLink) add(demandsOf(node.arguments[0], true), true);

    const { expression, thenStatement, elseStatement } = node as Partial<ts.IfStatement>;
    forEachChild(node, (child) => {
      if (child === thenStatement || child === elseStatement)
        visit(child, node, demandsOf(expression!, child === elseStatement));
      else
        visit(
          child,
          node,
          child.kind === SyntaxKind.CatchClause ? [{ relation: "completes", left: "", right: "" }] : guard,
        );
    });
    if (isVariable(node) && node.initializer && isIdentifier(node.name))
      bindings.set(nameText(node.name)!, node.initializer);
  }

  forEachChild(source, (child) => visit(child, source, undefined));
  return found;
}

/** The argument of the `expect(…)` that a chain starts with. */
function subjectOf(chain: ts.Node): ts.Node | undefined {
  let subject: ts.Node | undefined;
  for (let node: ts.Node | undefined = chain; node; node = (node as Partial<ts.CallExpression>).expression)
    if (isCall(node)) subject = node.arguments[0];
  return subject;
}
