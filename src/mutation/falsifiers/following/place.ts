// Finds the tokens that stand today where those that a falsifier changes stood.
import { aligned } from "./alignment.js";
import { ALIKE, likeness } from "./likeness.js";
import { type Code, depthChange, type Range, statementAt, type CodeToken } from "./tokens.js";

/** What a falsifier's edit covers in the code that it was written for. */
export interface Anchor {
  /** All of `find`. */
  found: Range;
  /** The part that `replace` does not repeat. It is empty for an insertion. */
  changed: Range;
}

export interface FollowedPlace {
  changed: Range;
  /** From each old token that is kept to its new index. */
  pairs: Map<number, number>;
}

const LOGICAL = /^(?:and|or|&&|\|\||\?\?|,|\?|if|else)$/;
const BEFORE_EXPRESSION = /^(?:[([{,:]|:?=|=>|if|while|return|assert|not|!|and|or|&&|\|\|)$/;
const AFTER_EXPRESSION = /^(?:[)\]{},:?]|and|or|&&|\|\|)$/;
const DIRECTION = /^(?:not|!|[!=]==?|[<>]=?)$/;

/** Each place where the same tokens stand, however they are laid out. */
export function copiesOf({ found, changed }: Anchor, old: Code, now: Code): FollowedPlace[] {
  const wanted = old.tokens.slice(found.from, found.to);
  return [...now.tokens.keys()]
    .filter((at) => wanted.every(({ key }, offset) => now.tokens[at + offset]?.key === key))
    .map((at) => ({
      changed: { from: changed.from + at - found.from, to: changed.to + at - found.from },
      pairs: new Map(wanted.map((_, offset) => [found.from + offset, at + offset])),
    }));
}

/**
 * The one run of statements in `within.now` that is an edited version of the anchor's. Where the statements around the
 * change are too different, those that it changes must decide alone.
 */
export function editedPlace(
  { found, changed }: Anchor,
  old: Code,
  now: Code,
  within: { old: Range; now: Range },
): FollowedPlace | undefined {
  const touched = changed.to > changed.from ? changed : neighbourOf(changed, found);
  for (const { from, to } of [found, touched]) {
    const first = statementAt(old, Math.max(from, within.old.from));
    const count = statementAt(old, Math.min(to, within.old.to) - 1) - first + 1;
    const rivals = runsOf(old, within.old, count).filter((run) => run !== first);
    const score = (a: number, b: number): number => runLikeness(old, a, now, b, count);
    // A run that is more like some other old run is that one's later self.
    const fitting = runsOf(now, within.now, count).filter(
      (run) => score(first, run) > ALIKE && !rivals.some((rival) => score(rival, run) > score(first, run)),
    );
    if (fitting.length === 0) continue;
    const run = fitting[0]!;
    if (fitting.length > 1 || rivals.some((rival) => score(rival, run) === score(first, run)))
      return undefined;
    return placeInRun(changed, touched, old, now, { first, count, shift: run - first });
  }
  return undefined;
}

/** The token of `find` that an insertion holds on to. */
export function neighbourOf({ from }: Range, found: Range): Range {
  return from > found.from ? { from: from - 1, to: from } : { from, to: from + 1 };
}

function runsOf({ statements }: Code, { from, to }: Range, count: number): number[] {
  return [...statements.keys()].filter(
    (at) => statements[at]!.from >= from && (statements[at + count - 1]?.to ?? Infinity) <= to,
  );
}

/** The mean over the statements, of which none may be unlike its partner. */
function runLikeness(old: Code, first: number, now: Code, run: number, count: number): number {
  let total = 0;
  for (let step = 0; step < count; step++) {
    const score = likeness(tokensOf(old, first + step), tokensOf(now, run + step));
    if (score <= ALIKE) return 0;
    total += score;
  }
  return total / count;
}

function tokensOf({ tokens, statements }: Code, statement: number): CodeToken[] {
  const { from = 0, to = 0 } = statements[statement] ?? {};
  return tokens.slice(from, to);
}

function placeInRun(
  changed: Range,
  touched: Range,
  old: Code,
  now: Code,
  { first, count, shift }: { first: number; count: number; shift: number },
): FollowedPlace | undefined {
  const pairs = new Map<number, number>();
  for (let at = first; at < first + count; at++) {
    const keys = (code: Code, statement: number): string[] => tokensOf(code, statement).map(({ key }) => key);
    for (const [a, b] of aligned(keys(old, at), keys(now, at + shift)))
      pairs.set(old.statements[at]!.from + a, now.statements[at + shift]!.from + b);
  }
  const [head, tail] = [statementAt(old, touched.from), statementAt(old, touched.to - 1)];
  // The widest that the change can be: from the kept token before it to the kept token after it.
  const startsStatement = changed.from === old.statements[head]!.from;
  const endsStatement = changed.to === old.statements[tail]!.to;
  const kept = pairs.get(changed.from - 1);
  const outer = {
    from: startsStatement ? now.statements[head + shift]!.from : kept === undefined ? undefined : kept + 1,
    to: endsStatement ? now.statements[tail + shift]!.to : pairs.get(changed.to),
  };
  if (changed.to === changed.from) {
    const at = startsStatement || (!endsStatement && touched.from === changed.from) ? outer.from : outer.to;
    return at === undefined ? undefined : { changed: { from: at, to: at }, pairs };
  }
  const isExpression =
    (startsStatement || BEFORE_EXPRESSION.test(old.tokens[changed.from - 1]!.key)) &&
    (endsStatement || AFTER_EXPRESSION.test(old.tokens[changed.to]!.key));
  const inner = startsStatement && endsStatement ? {} : innerEdges(changed, outer, pairs, now, isExpression);
  const before = old.tokens.slice(changed.from, changed.to);
  const range = [{ ...outer, ...inner }, { ...outer, ...inner, to: outer.to }, outer].find(
    (each): each is Range =>
      each.from! < each.to! && bracketsOf(now.tokens.slice(each.from, each.to)) === bracketsOf(before),
  );
  if (!range) return undefined;
  // With a condition turned round, the same replacement would be another break. Its block shows whether it was.
  const opensBlock = isIndented(old, tail + 1, tail);
  const keepsSense =
    directionsOf(before) === directionsOf(now.tokens.slice(range.from, range.to)) ||
    (opensBlock && likeness(tokensOf(old, tail + 1), tokensOf(now, tail + shift + 1)) > 0.99);
  const keepsBlocks = isIndented(old, tail + 1, head) === isIndented(now, tail + shift + 1, head + shift);
  return keepsSense && keepsBlocks ? { changed: range, pairs } : undefined;
}

/**
 * Where the change's own first and last tokens are today, with what has been joined to them. A further operand of `and`
 * or `or` is left out, since a falsifier that took it in would break more than it did.
 */
function innerEdges(
  changed: Range,
  outer: { from: number | undefined; to: number | undefined },
  pairs: Map<number, number>,
  { tokens }: Code,
  isExpression: boolean,
): Partial<Range> {
  const edges: Partial<Range> = {};
  let [from, last] = [pairs.get(changed.from), pairs.get(changed.to - 1)];
  if (from !== undefined) {
    const isJoined = (key: string): boolean => isExpression && !LOGICAL.test(key) && !/^(?:not|!)$/.test(key);
    while (from > (outer.from ?? from) && isJoined(tokens[from - 1]!.key)) from--;
    edges.from = from;
  }
  if (last !== undefined) {
    const isExtended = isExpression || /^(?:\??\.|[([])$/.test(tokens[last + 1]?.key ?? "");
    const isJoined = ({ key, isArgument }: CodeToken): boolean => isArgument || !LOGICAL.test(key);
    if (isExtended) while (last + 1 < (outer.to ?? 0) && isJoined(tokens[last + 1]!)) last++;
    edges.to = last + 1;
  }
  return edges;
}

/** How many brackets the tokens close that were open before them, and how many they leave open. */
function bracketsOf(tokens: CodeToken[]): string {
  let [depth, lowest] = [0, 0];
  for (const token of tokens) lowest = Math.min(lowest, (depth += depthChange(token)));
  return `${lowest} ${depth}`;
}

function directionsOf(tokens: CodeToken[]): string {
  return tokens.flatMap(({ key, isArgument }) => (!isArgument && DIRECTION.test(key) ? key : [])).join();
}

function isIndented({ statements }: Code, statement: number, below: number): boolean {
  return (statements[statement]?.indent.length ?? 0) > statements[below]!.indent.length;
}
