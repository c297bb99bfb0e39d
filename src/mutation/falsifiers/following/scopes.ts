// Finds the functions and classes of a file by their headers and indentation, and each one's later self.
import { ALIKE, likeness } from "./likeness.js";
import type { Code, Range, CodeToken } from "./tokens.js";

/** A function, a class, or the whole file. */
export interface NamedScope extends Range {
  /** Its name, after those of the scopes around it. Empty for the file. */
  path: string;
  header: string;
}

// Each is matched against a statement's keys, joined by spaces.
const CONTROL =
  /^(?:[)\]}]|(?:async )?(?:if|else|for|while|do|try|catch|except|finally|with|switch|case|default|match|select|return)\b)/;
const DECLARED = /^(?:\w+ )*?(?:def|class|function|func|fn) (?:\* |\( [^)]*\) )?([\p{L}_$]\S*)/u;
const ASSIGNED =
  /^(?:\S+ )*?(\S+) [=:] (?:async )?(?:function\b|lambda\b|\S+ =>|(?:< .*> )?\( .*\) (?:: .*)?=>)/;
const METHOD = /^(?:[\w*#]+ )*([\p{L}_$]\S*) (?:< .*> )?\( (?!.*(?:=>|\bfunction\b)).*\{$/u;

/** The file comes first, and each scope before those inside it. */
export function scopesOf({ tokens, statements }: Code): NamedScope[] {
  const scopes: NamedScope[] = [{ from: 0, to: tokens.length, path: "", header: "" }];
  const open: { scope: NamedScope; indent: number }[] = [];
  for (const [at, { from, to, indent }] of statements.entries()) {
    const header = tokens
      .slice(from, Math.min(to, from + 200))
      .map(({ key }) => key)
      .join(" ");
    const closesBlock = header.startsWith("}");
    while (open.length > 0 && indent.length + Number(closesBlock) <= open.at(-1)!.indent) open.pop();
    const opensBlock = (statements[at + 1]?.indent.length ?? 0) > indent.length;
    // A block outside every function, such as a route's handler, is known by the call that holds it.
    const outermost = opensBlock && open.length === 0 ? header.split(" (")[0] : undefined;
    const named = DECLARED.exec(header) ?? ASSIGNED.exec(header) ?? METHOD.exec(header);
    const name = CONTROL.test(header) ? undefined : (named?.[1] ?? outermost);
    if (name !== undefined) {
      scopes.push({ from, to, path: `${open.at(-1)?.scope.path ?? ""}/${name}`, header });
      open.push({ scope: scopes.at(-1)!, indent: indent.length });
    }
    for (const { scope } of open) scope.to = to;
  }
  return scopes;
}

export function innermostAround(scopes: NamedScope[], { from, to }: Range): NamedScope {
  return scopes.findLast((scope) => scope.from <= from && to <= scope.to)!;
}

/** The one of the same name. Where the name is gone, the one new scope that resembles it. */
export function laterSelf(
  scope: NamedScope,
  old: { scopes: NamedScope[]; tokens: CodeToken[] },
  now: { scopes: NamedScope[]; tokens: CodeToken[] },
): NamedScope | undefined {
  const namesakes = (scopes: NamedScope[], { path }: NamedScope): NamedScope[] =>
    scopes.filter((each) => each.path === path);
  const named = namesakes(now.scopes, scope);
  if (named.length === 1 && namesakes(old.scopes, scope).length === 1) return named[0];
  const isNew = (each: NamedScope): boolean =>
    !namesakes(old.scopes, each).some(({ header }) => header === each.header);
  const sameHeader = named.filter(({ header }) => header === scope.header);
  const body = old.tokens.slice(scope.from, scope.to);
  const fitting =
    sameHeader.length > 0
      ? sameHeader
      : now.scopes.filter(
          (each) => isNew(each) && likeness(body, now.tokens.slice(each.from, each.to)) > ALIKE,
        );
  // A renamed class resembles its only method, so a scope gives way to one inside it.
  const innermost = fitting.filter(
    (outer) => !fitting.some((inner) => inner !== outer && outer.from <= inner.from && inner.to <= outer.to),
  );
  return innermost.length === 1 ? innermost[0] : undefined;
}
