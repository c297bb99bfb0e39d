// Marks the calls that may register a requested test. vitest keeps neither a table's template nor a test's function.
import type { KeyedTarget } from "../../../model/protocol.js";

interface Node {
  type: string;
  start: number;
  end: number;
  arguments?: Node[];
  name?: string;
  value?: unknown;
  quasis?: { value: { cooked: string } }[];
}

export type Parse = (code: string) => object;

/** What is known of the call under way. */
export interface Mark {
  title: string | undefined;
  body: string | undefined;
  hasBody: boolean;
}

const HARNESS = 'globalThis[Symbol.for("msdmd.harness")]';

/** `test("a", f)` becomes `leave(test(enter(mark, "a"), f))`, on the same lines, so the source map still holds. */
export function markRegistrations(code: string, targets: KeyedTarget[], parse: Parse): string {
  const wanted = targets.flatMap(({ target }) => (target.type === "registration" ? target.registration : []));
  if (wanted.length === 0) return code;
  const titles = new Set(wanted.flatMap(({ title, computed }) => (computed ? [] : title)));
  const bodies = new Set(wanted.flatMap(({ passes, computed }) => (computed && passes ? passes : [])));
  const insertions: [offset: number, text: string][] = [];
  for (const call of callsIn(parse(code))) {
    const [first, ...rest] = call.arguments!;
    if (!first || first.type === "SpreadElement") continue;
    const title = textOf(first);
    const body = rest.find(({ type, name }) => type === "Identifier" && bodies.has(name!))?.name;
    if (body === undefined && (title === undefined || !titles.has(title))) continue;
    const hasBody = rest.some(({ type }) => type !== "ObjectExpression" && type !== "Literal");
    const mark: Mark = { title, body, hasBody };
    insertions.push(
      [call.start, ` ${HARNESS}.leave(`],
      [first.start, `${HARNESS}.enter(${JSON.stringify(mark)}, `],
      [first.end, ")"],
      [call.end, ")"],
    );
  }
  insertions.sort(([a], [b]) => a - b);
  const pieces = insertions.map(
    ([offset, text], at) => code.slice(insertions[at - 1]?.[0] ?? 0, offset) + text,
  );
  return pieces.join("") + code.slice(insertions.at(-1)?.[0] ?? 0);
}

/** A link of an optional chain cannot be wrapped without changing what the chain skips. */
function callsIn(tree: object): Node[] {
  const nodes = [tree as Node];
  for (const node of nodes) {
    if (node.type === "ChainExpression") continue;
    for (const child of Object.values(node).flat() as (Node | null)[]) if (child?.type) nodes.push(child);
  }
  return nodes.filter(({ type }) => type === "CallExpression");
}

function textOf({ type, value, quasis }: Node): string | undefined {
  if (type === "TemplateLiteral") return quasis!.length === 1 ? quasis![0]!.value.cooked : undefined;
  return type === "Literal" && typeof value === "string" ? value : undefined;
}
