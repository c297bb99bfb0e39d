// Matches names and paths as pytest does, with Python's fnmatch, whose `*` also matches a slash.
const compiled = new Map<string, RegExp>();

export function matchesWildcard(pattern: string, text: string): boolean {
  if (!compiled.has(pattern)) compiled.set(pattern, compile(pattern, "."));
  return compiled.get(pattern)!.test(text);
}

/** A pattern with no slash is for the last name alone. One with a slash may start in any folder. */
export function matchesPath(pattern: string, path: string): boolean {
  if (pattern.includes("/")) return matchesWildcard(`*/${pattern}`, `/${path}`);
  return matchesWildcard(pattern, path.slice(path.lastIndexOf("/") + 1));
}

/** The files and folders among `paths` that a glob of `testpaths` names. A folder ends in a slash. */
export function expandGlob(glob: string, paths: string[]): string[] {
  const parts = glob.split("/").filter((part) => part !== "" && part !== ".");
  if (parts.length === 0) return [""];
  const steps = parts.map((part) =>
    part === "**" ? "(?:[^/]+/)*?" : `${compile(part, "[^/]").source.slice(1, -1)}(?:/|$)`,
  );
  const start = new RegExp(`^${steps.join("")}`);
  return [...new Set(paths.flatMap((path) => start.exec(path)?.[0] ?? []))];
}

function compile(pattern: string, anyCharacter: string): RegExp {
  const source = pattern.replace(/\[(!?)([\w.-]+)\]|\*+|[^\w]/g, (found, negation?: string, set?: string) => {
    if (set !== undefined)
      return `[${negation && "^"}${set.replace(/(.)-(.)/g, (range, from: string, to: string) => (from <= to ? range : ""))}]`;
    return found[0] === "*" ? `${anyCharacter}*` : found === "?" ? anyCharacter : `\\${found}`;
  });
  return new RegExp(`^${source}$`);
}
