// Finds where a check's test stands in its file, and what it asserts about types.
import type ts from "typescript";
import type { CallTarget } from "../../../../../model/graph.js";
import type * as compiler from "../../../outline/compiler.js";

/** Offsets in the text. */
export interface TextRange {
  start: number;
  end: number;
}

export interface TypedTest extends TextRange {
  /** It calls `expectTypeOf` or `assertType`, or has no other assertion than a `@ts-expect-error`. */
  needsCompiler: boolean;
  /** Nothing in it can fail at run time as an assertion. */
  hasOnlyTypeAssertions: boolean;
  mentionsTypes: boolean;
  /** It, a suite around it or a test inside it is marked as not to run. */
  isSkipped: boolean;
}

interface WrittenCall extends TextRange {
  callee: string;
  title: string | undefined;
}

export const TYPE_ASSERTION = /\b(?:expectTypeOf|assertType)\s*[<(]|@ts-expect-error\b/;
const TYPE_MATCHER = /\b(?:expectTypeOf|assertType)\s*[<(]/;
const VALUE_ASSERTION = /(?<![\w.])(?:expect|assert)\s*[(.]/;
const REGISTERS = /^(?:test|it|describe|suite)\b/;
const SUITE = /^(?:describe|suite)\b/;
const SKIPS = /^(?:\w+\.)+(?:skip|todo|fails|failing|skipIf|runIf)\b/;

export class WrittenTests {
  readonly #lineStarts: number[];
  /** The calls that register a test or a suite, or that have a title and a function as those do. Outermost first. */
  readonly #calls: WrittenCall[] = [];
  readonly #declarations = new Map<string, TextRange>();

  /** The text has no byte order mark, which the compiler does not count either. */
  constructor(
    file: string,
    readonly text: string,
  ) {
    const ends = [...text.matchAll(/\r\n|[\r\n\u2028\u2029]/g)];
    this.#lineStarts = [0, ...ends.map(({ 0: end, index }) => index + end.length)];
    // The audit's parser is large, so it is loaded only for a file that speaks of types.
    const parser = require(`${__dirname}/../typescript-parser.cjs`) as typeof compiler;
    const { CallExpression, FunctionDeclaration, VariableDeclaration } = parser.SyntaxKind;
    const source = parser.createSourceFile(file, text, 99);
    const visit = (node: ts.Node): void => {
      const { name } = node as { name?: { escapedText?: string } };
      if (node.kind === CallExpression) this.#addCall(node as ts.CallExpression);
      else if ((node.kind === FunctionDeclaration || node.kind === VariableDeclaration) && name?.escapedText)
        if (!this.#declarations.has(name.escapedText))
          this.#declarations.set(name.escapedText, this.#rangeOf(node));
      parser.forEachChild(node, visit);
    };
    visit(source);
  }

  offsetOf(line: number, column: number): number {
    return (this.#lineStarts[line - 1] ?? Infinity) + column - 1;
  }

  isInAnyTest(offset: number): boolean {
    return this.#calls.some((call) => !SUITE.test(call.callee) && holds(call, offset));
  }

  /** Undefined where it cannot be found. */
  of(target: CallTarget): TypedTest | undefined {
    const range = this.#rangeFor(target);
    if (!range) return undefined;
    const inside = this.#calls.filter((call) => holds(range, call.start));
    const tests = target.type === "suite" ? inside.filter(({ callee }) => !SUITE.test(callee)) : [range];
    const typed = tests
      .map(({ start, end }) => this.text.slice(start, end))
      .filter((code) => TYPE_ASSERTION.test(code));
    const hasOnlyTypeAssertions = typed.some((code) => !VALUE_ASSERTION.test(code));
    const around = this.#calls.filter((call) => holds(call, range.start));
    return {
      start: range.start,
      end: range.end,
      needsCompiler: hasOnlyTypeAssertions || typed.some((code) => TYPE_MATCHER.test(code)),
      hasOnlyTypeAssertions,
      mentionsTypes: typed.length > 0,
      isSkipped: [...around, ...inside].some(({ callee }) => SKIPS.test(callee)),
    };
  }

  #rangeFor(target: CallTarget): TextRange | undefined {
    if (target.type === "function") return this.#declarations.get(target.binding);
    if (target.type === "suite" && target.path.length === 0) return { start: 0, end: this.text.length };
    const { line, title, passes } =
      target.type === "suite"
        ? { line: target.line, title: target.path.at(-1), passes: undefined }
        : target.registration;
    const onLine = this.#calls.filter(
      ({ start }) => start >= this.offsetOf(line, 1) && start < this.offsetOf(line + 1, 1),
    );
    return this.#declarations.get(passes ?? "") ?? onLine.find((call) => call.title === title) ?? onLine[0];
  }

  #addCall(call: ts.CallExpression): void {
    const range = this.#rangeOf(call);
    const callee = this.text.slice(range.start, call.expression.end);
    const [first, ...rest] = call.arguments;
    const { text: title } = (first ?? {}) as { text?: string };
    if (first && (REGISTERS.test(callee) || (title !== undefined && rest.some((each) => "body" in each))))
      this.#calls.push({ ...range, callee, title });
  }

  /** A node's `pos` includes the comments before it. */
  #rangeOf({ pos, end }: ts.Node): TextRange {
    const trivia = /(?:\s+|\/\/.*|\/\*[^]*?\*\/)*/y;
    trivia.lastIndex = pos;
    return { start: pos + trivia.exec(this.text)![0].length, end };
  }
}

export function holds({ start, end }: TextRange, offset: number): boolean {
  return start <= offset && offset < end;
}
