// Reads what a falsifier's edit changes, and writes the same change for a new place.
import type { SourceEdit } from "../../../languages/mutating.js";
import { applyEdits } from "../../text-edits.js";
import type { Anchor, FollowedPlace } from "./place.js";
import { type Code, codeOf, indentAt, type Range, type CodeToken } from "./tokens.js";

export interface TokenChange extends Anchor {
  /** The old code with the edit made. */
  broken: Code;
  /** The tokens of `broken` that stand in the place of `changed`. */
  replacement: Range;
}

/** Undefined for an edit whose `find` holds no code. */
export function changeOf(file: string, old: Code, edit: SourceEdit): TokenChange | undefined {
  const broken = codeOf(file, applyEdits(old.text, [edit]));
  const found = {
    from: old.tokens.filter(({ end }) => end <= edit.start).length,
    to: old.tokens.filter(({ start }) => start < edit.end).length,
  };
  if (found.from >= found.to) return undefined;
  const [longer, more] = [broken.text.length - old.text.length, broken.tokens.length - old.tokens.length];
  const isKept = (at: number, index: number, offset: number): boolean =>
    broken.tokens[at + index]?.start === old.tokens[at]!.start + offset &&
    textOf(broken, broken.tokens[at + index]!) === textOf(old, old.tokens[at]!);
  let { from, to } = found;
  while (from < to && from < to + more && isKept(from, 0, 0)) from++;
  while (to > from && to + more > from && isKept(to - 1, more, longer)) to--;
  return { found, changed: { from, to }, broken, replacement: { from, to: to + more } };
}

/** The space and comments on each side of the change stay as they are today, unless the falsifier changes them. */
export function rewrittenAt(
  change: TokenChange,
  place: FollowedPlace,
  old: Code,
  now: Code,
  renames: Map<string, string>,
): SourceEdit | undefined {
  const { changed, broken, replacement } = change;
  const [was, is, made] = [spansOf(old, changed), spansOf(now, place.changed), spansOf(broken, replacement)];
  const updates = updatesOf(change, place, old, now, renames);
  let text = applyEdits(broken.text.slice(0, made.after), updates).slice(made.before);
  let [start, end] = [is.before, is.after];
  const [left, right] = [old.text.slice(was.before, was.start), old.text.slice(was.end, was.after)];
  const isInsertion = changed.from === changed.to;
  if (text.endsWith(right)) [text, end] = [text.slice(0, text.length - right.length), is.end];
  if (text.startsWith(left) && !(isInsertion && end === is.end))
    [text, start] = [text.slice(left.length), Math.min(is.start, end)];
  // Brackets that only wrap lines are no tokens, so one whose partner is replaced must go with it.
  const depth = depthOf(
    old.text.slice(start === is.before ? was.before : was.start, end === is.end ? was.end : was.after),
  );
  const surplus = (): number => depthOf(now.text.slice(start, end)) - depth;
  for (let closer; surplus() > 0 && (closer = /^[\s,]*\)/.exec(now.text.slice(end, is.after)));)
    end += closer[0].length;
  if (
    surplus() !== 0 &&
    !isInsertion &&
    /[()]/.test(now.text.slice(is.before, is.start) + now.text.slice(is.end, is.after))
  )
    return undefined;
  return { start, end, replacement: reindented(text, place, old, now) };
}

/** What the refactoring did to the code that the replacement repeats, as edits to the broken text. */
function updatesOf(
  { changed, broken, replacement }: TokenChange,
  { pairs }: FollowedPlace,
  old: Code,
  now: Code,
  renames: Map<string, string>,
): SourceEdit[] {
  const tokens = broken.tokens.slice(replacement.from, replacement.to);
  const keys = tokens.map(({ key }) => renames.get(key) ?? key);
  const kept = [...pairs].filter(([at]) => at >= changed.from && at < changed.to);
  const edited = kept.slice(1).flatMap(([last, newLast], index): SourceEdit[] => {
    const [first, newFirst] = kept[index]!;
    if (last === first + 1 && newLast === newFirst + 1) return [];
    const passage = old.tokens.slice(first, last + 1);
    const places = [...keys.keys()].filter((at) => passage.every(({ key }, step) => keys[at + step] === key));
    const between = now.text.slice(now.tokens[newFirst]!.end, now.tokens[newLast]!.start);
    if (
      places.length !== 1 ||
      depthOf(between) !== depthOf(old.text.slice(passage[0]!.end, passage.at(-1)!.start))
    )
      return [];
    const [from, to] = [tokens[places[0]!]!, tokens[places[0]! + last - first]!];
    return [{ start: from.end, end: to.start, replacement: between }];
  });
  const renamed = tokens
    .filter(
      ({ key, start }) => renames.has(key) && !edited.some((each) => each.start <= start && start < each.end),
    )
    .map(({ key, start, end }) => ({ start, end, replacement: renames.get(key)!.replace(/^[.=]/, "") }));
  return [...edited, ...renamed];
}

/** Where a run of tokens starts and ends, where the token before it ends, and where the token after it starts. */
function spansOf(
  { tokens, text }: Code,
  { from, to }: Range,
): Record<"before" | "start" | "end" | "after", number> {
  const [before, after] = [tokens[from - 1]?.end ?? 0, tokens[to]?.start ?? text.length];
  return {
    before,
    start: from < to ? tokens[from]!.start : after,
    end: from < to ? tokens[to - 1]!.end : before,
    after,
  };
}

function textOf({ text }: Code, { start, end }: CodeToken): string {
  return text.slice(start, end);
}

function depthOf(code: string): number {
  return code.split("(").length - code.split(")").length;
}

/** Each further line is indented as the kept statement is today that had the same indentation, or the nearest below. */
function reindented(text: string, { pairs }: FollowedPlace, old: Code, now: Code): string {
  const starts = new Set([Math.min(...pairs.keys()), ...old.statements.map(({ from }) => from)]);
  const indents = [...pairs]
    .filter(([at]) => starts.has(at))
    .map(
      ([a, b]) =>
        [indentAt(old.text, old.tokens[a]!.start), indentAt(now.text, now.tokens[b]!.start)] as const,
    )
    .sort(([a], [b]) => b.length - a.length);
  return text.replace(/\n([ \t]*)(?!\s)/g, (line, indent: string) => {
    const [was, is] = indents.find(([each]) => indent.startsWith(each)) ?? indents.at(-1) ?? [];
    if (was === undefined || is === undefined) return line;
    return `\n${indent.startsWith(was) ? is + indent.slice(was.length) : is.slice(was.length - indent.length)}`;
  });
}
