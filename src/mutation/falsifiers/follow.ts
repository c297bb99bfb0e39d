// Follows a falsifier's edits from the code that they were written for onto today's. It never picks one of two places.
import { languageOf } from "../../languages/index.js";
import type { SourceEdit } from "../../languages/mutating.js";
import { extensionOf } from "../../model/paths/extension.js";
import type { EditableFiles } from "./editable.js";
import { keysOf, renamesBetween } from "./following/alignment.js";
import { copiesOf, editedPlace, neighbourOf } from "./following/place.js";
import { changeOf, rewrittenAt } from "./following/rewrite.js";
import { innermostAround, laterSelf, type NamedScope, scopesOf } from "./following/scopes.js";
import { type Code, codeOf, type Range, type CodeToken } from "./following/tokens.js";
import { locateFalsifier, occurrencesOf } from "./locate.js";
import { uniqueEdits, type WrittenEdit } from "./widen.js";

// === CONTRACTS ===
// id: following_never_guesses
//   given: a falsifier whose code has changed, and two places in its function that could be that code
//   then: the falsifier is not followed to either
//   class: evidence
// === END CONTRACTS ===

export type { WrittenEdit };

/** A file's text at a time when the falsifier applied. Undefined where it did not exist, or is not known. */
export type EarlierText = (file: string) => string | undefined;

/** Edits that apply to `now`: all of them or none, since half of a falsifier may not break the promise. */
export function followEdits(
  edits: WrittenEdit[],
  before: EarlierText,
  now: EditableFiles,
): WrittenEdit[] | undefined {
  const followed: WrittenEdit[] = [];
  for (const edit of edits) {
    const text = now.read(edit.file)?.text;
    const inPlace = text === undefined ? undefined : followEdit(edit, before(edit.file), text);
    const found = inPlace ?? (text?.includes(edit.find) ? undefined : movedEdit(edit, before, now));
    if (!found) return undefined;
    followed.push(found);
  }
  const located = locateFalsifier({ edits: followed.map((edit) => ({ ...edit, line: 1 })) }, now);
  return Array.isArray(located) ? followed : undefined;
}

/** Without `before`, nothing says which function the edit was in, so only a change of layout is followed. */
export function followEdit(
  { file, find, replace }: WrittenEdit,
  before: string | undefined,
  after: string,
): WrittenEdit | undefined {
  if (occurrencesOf(find, after).length === 1) return { file, find, replace };
  const isKnown = before !== undefined && occurrencesOf(find, before).length === 1;
  const text = isKnown ? before : find;
  const start = text.indexOf(find);
  const edit = { start, end: start + find.length, replacement: replace };
  const moved = followedChange(file, edit, codeOf(file, text), codeOf(file, after), isKnown);
  if (!moved || after.slice(moved.start, moved.end) === moved.replacement) return undefined;
  return uniqueEdits(file, after, [moved])[0];
}

function followedChange(
  file: string,
  edit: SourceEdit,
  written: Code,
  now: Code,
  isWholeFile: boolean,
): SourceEdit | undefined {
  const change = changeOf(file, written, edit);
  if (!change) return undefined;
  const { found, changed, broken, replacement } = change;
  const touched = changed.to > changed.from ? changed : neighbourOf(changed, found);
  const [oldScopes, newScopes] = [scopesOf(written), scopesOf(now)];
  const was = innermostAround(oldScopes, touched);
  const is = isWholeFile
    ? laterSelf(was, { ...written, scopes: oldScopes }, { ...now, scopes: newScopes })
    : undefined;
  const renames = is
    ? renamesBetween(slice(written, was), slice(now, is), now.tokens)
    : new Map<string, string>();
  const renamed = (token: CodeToken): CodeToken => ({ ...token, key: renames.get(token.key) ?? token.key });
  const old = { ...written, tokens: written.tokens.map(renamed) };

  const isIn = (scope: NamedScope | undefined, { from, to }: Range): boolean =>
    scope !== undefined && scope.from <= from && to <= scope.to;
  const [copies, twins] = [copiesOf(change, old, now), copiesOf(change, old, old)];
  const near = copies.filter((each) => isIn(is, each.changed));
  if (near.length > 1) return undefined;
  // A copy is the same code only if it cannot be one that stood beside it, or elsewhere in the file, all along.
  const stayed = twins.filter((each) => isIn(was, each.changed)).length === 1 ? near[0] : undefined;
  const moved = copies.length === 1 && twins.length === 1 ? copies[0] : undefined;
  const place = stayed ?? moved ?? (is && editedPlace(change, old, now, { old: was, now: is }));
  if (!place) return undefined;
  const scope = innermostAround(newScopes, place.changed);
  if (!stayed && !moved && changed.to > changed.from && scope !== is) return undefined;

  // A replacement that uses a variable which is gone would only crash.
  const [local, left] = [keysOf(slice(old, was)), keysOf(slice(now, scope))];
  const outside = keysOf(
    now.tokens.filter((_, at) => !newScopes.some((each) => each.path && each.from + 2 < at && at < each.to)),
  );
  const isGone = ({ kind, key }: CodeToken): boolean =>
    kind === "name" && !/^[.=]/.test(key) && local.has(key) && !left.has(key) && !outside.has(key);
  if (slice(broken, replacement).map(renamed).some(isGone)) return undefined;
  return rewrittenAt(change, place, old, now, renames);
}

function slice({ tokens }: Code, { from, to }: Range): CodeToken[] {
  return tokens.slice(from, to);
}

/** The one other file that has gained the code. The same line may have stood in another all along. */
function movedEdit(edit: WrittenEdit, before: EarlierText, now: EditableFiles): WrittenEdit | undefined {
  const origin = before(edit.file);
  if (origin === undefined && now.read(edit.file)) return undefined;
  const kindOf = (file: string): unknown => languageOf(file) ?? extensionOf(file);
  const longestWord = edit.find.split(/\W+/).reduce((a, b) => (b.length > a.length ? b : a));
  const { tree } = now.project;
  const others = tree.paths.filter((file) => file !== edit.file && kindOf(file) === kindOf(edit.file));
  tree.prefetch?.(others);
  const places = others
    .filter((file) => now.read(file)?.text.includes(longestWord) && !now.whyProtected(file))
    .flatMap((file) => {
      const found = followEdit({ ...edit, file }, origin, now.read(file)!.text);
      const then = found && before(file);
      const wasThere = then !== undefined && (then.includes(edit.find) || followEdit(edit, origin, then));
      return found && !wasThere ? found : [];
    });
  return places.length === 1 ? places[0] : undefined;
}
