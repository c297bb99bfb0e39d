// Rewrites a test of the base for the names and paths that the change gave to the product, and for nothing else.
import { posix } from "node:path";
import { diffArrays } from "diff";
import { languageOf } from "../../languages/index.js";

const NAME = String.raw`[\p{L}_$][\p{L}\p{N}_$]*`;
/** What defines a name: a keyword, an export or parameter list, an assignment, a key or a method. */
const DEFINITIONS = [
  String.raw`\b(?:def|class|function\*?|const|let|var|func(?: \([^)]*\))?|type|interface|enum|as)\s+(${NAME})`,
  String.raw`(${NAME})\s*=(?![=>])`,
  String.raw`(?:^|[{,(])\s*(${NAME})\??:`,
  String.raw`^\s*(?:(?:async|static|get|set|public|private|protected)\s+)*(${NAME})(?:<.*>)?\(.*\)(?::.*)?\s*\{`,
  String.raw`(?<=\bdef \w+\([^()]*)(?<=[(,]\s*)(${NAME})(?=\s*[,)])`,
].map((source) => new RegExp(source, "gmu"));
/** A quoted path is one token. */
const TOKEN = /(?<=["'`])[\w@.~-]*(?:\/[\w@.~-]+)+(?=["'`])|[\p{L}\p{N}_$]+|\s+|[^]/gu;
const IMPORT =
  /^(?:import\s[^;"'()]*?from\s*["'].*|import\s*\([^)]*\)|from\s+\S+\s+import\s*(?:\([^)]*\)|.*)|import\s.*|(?:const|let|var)\s[^;=]*=\s*require\(.*)\n/gm;
/** Comparing two texts that have little in common takes time, and shows no rename. */
const MOST_EDITS = 5000;

export interface Versions {
  file: string;
  /** Empty where the file is absent. */
  before: string;
  now: string;
}

/** A test-side file of the base, and the file that stands for it today. */
export interface Counterpart extends Versions {
  fileToday: string;
}

/**
 * `product` holds the product's changed files. A name counts as renamed only where the product has stopped defining it
 * and started to define the new one, so `toBe` cannot become `toBeDefined`. With `followsMoves`, code may also have moved
 * between modules that both still exist. Returns the texts that come out differently, by the base's path.
 */
export function withRenamedCode(
  tests: Counterpart[],
  product: Versions[],
  followsMoves: boolean,
): Map<string, string> {
  const balance = new Map<string, number>();
  const count = (name: string, step: number): unknown => balance.set(name, (balance.get(name) ?? 0) + step);
  for (const { file, before, now } of product) {
    for (const name of before === "" ? [] : [...namesDefinedIn(before), ...namesInPath(file)])
      count(name, -1);
    for (const name of now === "" ? [] : [...namesDefinedIn(now), ...namesInPath(file)]) count(name, 1);
  }
  const modules = new Set(product.map(({ file }) => moduleNameOf(file)));
  const pathsThat = (isWanted: (each: Versions) => boolean): Set<string> =>
    new Set(product.filter(isWanted).map(({ file }) => moduleNameOf(file)));
  const [deleted, added] = [pathsThat(({ now }) => now === ""), pathsThat(({ before }) => before === "")];
  const hasMoved = (token: string, sign: number, files: Set<string>): boolean =>
    token.includes("/")
      ? files.has(moduleNameOf(token))
      : Math.sign(balance.get(token) ?? 0) === sign || (followsMoves && modules.has(token));

  const compared = tests.map((test) => {
    const now = withPathsFrom(test.now, test.fileToday, test.file);
    const before = followsMoves ? withImportsOf(now, test.before, test.file, modules) : test.before;
    return { test, hunks: hunksBetween(before, now) };
  });
  const renames = new Map<string, string>();
  for (const { removed, inserted } of compared.flatMap(({ hunks }) => hunks)) {
    const olds = new Set(removed.filter((token) => hasMoved(token, -1, deleted)));
    const news = new Set(inserted.filter((token) => hasMoved(token, 1, added)));
    for (const [at, old] of [...olds].entries())
      if (olds.size === news.size && !renames.has(old)) renames.set(old, [...news][at]!);
  }
  return new Map(
    compared.flatMap(({ test, hunks }) => {
      const text = hunks
        .flatMap(({ kept, removed }) => [...kept, ...removed.map((token) => renames.get(token) ?? token)])
        .join("");
      return text === test.before ? [] : [[test.file, text]];
    }),
  );
}

function namesDefinedIn(text: string): string[] {
  const code = text.replace(/^\s*(?:\/\/|#|\*).*/gm, "");
  return DEFINITIONS.flatMap((pattern) => [...code.matchAll(pattern)].map(([, name]) => name!));
}

function namesInPath(file: string): string[] {
  return file.replace(/\.\w+$/, "").split("/");
}

function moduleNameOf(path: string): string {
  const { name, dir } = posix.parse(path);
  return name === "index" || name === "__init__" ? posix.basename(dir) : name;
}

/** The text of a file that has moved, with its relative paths as they would be in its earlier place. */
function withPathsFrom(text: string, file: string, earlier: string): string {
  const [from, to] = [posix.dirname(`/${file}`), posix.dirname(`/${earlier}`)];
  if (from === to) return text;
  return text.replace(/(?<=["'`])\.\.?\/[\w@./~-]*(?=["'`])/g, (path) =>
    posix.relative(to, posix.join(from, path)).replace(/^(?!\.\.\/)/, "./"),
  );
}

/** `before`, importing the product's changed modules as `now` does. Its other imports, such as of helpers, stay. */
function withImportsOf(now: string, before: string, file: string, modules: Set<string>): string {
  const [old, current] = [before, now].map((text): string[] => text.match(IMPORT) ?? []) as [
    string[],
    string[],
  ];
  const isOfProduct = (statement: string): boolean =>
    [
      ...(languageOf(file)?.inputs?.importedNames(statement) ?? []),
      ...(statement.match(/[\w-]+/g) ?? []),
    ].some((name) => modules.has(name));
  const dropped = old.filter((statement) => !current.includes(statement) && isOfProduct(statement));
  const gained = current.filter((statement) => !old.includes(statement) && isOfProduct(statement));
  const first = dropped[0] ?? old.at(-1);
  return before.replace(
    IMPORT,
    (statement) =>
      (dropped.includes(statement) ? "" : statement) + (statement === first ? gained.join("") : ""),
  );
}

interface Hunk {
  kept: string[];
  removed: string[];
  inserted: string[];
}

function hunksBetween(before: string, now: string): Hunk[] {
  const [old, current] = [before.match(TOKEN) ?? [], now.match(TOKEN) ?? []];
  const parts = diffArrays(old, current, { maxEditLength: MOST_EDITS });
  if (!parts) return [{ kept: old, removed: [], inserted: [] }];
  const hunks: Hunk[] = [{ kept: [], removed: [], inserted: [] }];
  for (const { value, added, removed } of parts) {
    if (added || removed) hunks.at(-1)![added ? "inserted" : "removed"] = value;
    else hunks.push({ kept: value, removed: [], inserted: [] });
  }
  return hunks;
}
