// Finds which file each of a package's tests stands in, and which files its binary was built from.
import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { functionsIn } from "../../../languages/go/outline.js";
import { groupBy } from "../../../model/lists/group-by.js";
import type { CollectedTest } from "../../../model/protocol/ride.js";

const FILE_LISTS = [
  "GoFiles",
  "CgoFiles",
  "IgnoredGoFiles",
  "EmbedFiles",
  "TestEmbedFiles",
  "XTestEmbedFiles",
] as const;
const TEST_LISTS = ["TestGoFiles", "XTestGoFiles"] as const;

/** Code that runs before `m.Run`. The initial values that are left out open no file. */
const EARLY_CODE = /^func (?:TestMain|init)\(|^var (?:\([^]*?^\)|.*=.*)/gm;
const HARMLESS_CALL = /\b(?:errors\.New|fmt\.Errorf|regexp\.MustCompile|make|new|len|byte)\(/g;

type ListedPackage = {
  ImportPath: string;
  Dir: string;
  Module?: { Main?: boolean };
  Standard?: boolean;
  Imports?: string[];
} & Partial<Record<(typeof FILE_LISTS | typeof TEST_LISTS)[number], string[]>>;

export interface PackageTest {
  file: string;
  test: CollectedTest;
  /** False where only a build tag brings its file in, which the listing was not told of. */
  isListed: boolean;
}

export interface GoPackage {
  folder: string;
  tests: PackageTest[];
  /** Absolute. */
  sources: string[];
  /** It starts processes, or may read files before the log of what it opens begins. */
  isUnwatched: boolean;
}

/** The package is the one in the working directory. */
export function readPackage(): GoPackage {
  const folder = process.cwd();
  const packages = packagesBehind(folder);
  const own = packages.filter(({ Dir }) => Dir === folder);
  const built = new Set(own.flatMap((each) => TEST_LISTS.flatMap((list) => each[list] ?? [])));
  const unlisted = new Set(own.flatMap(({ IgnoredGoFiles = [] }) => IgnoredGoFiles));
  const found = [...built, ...unlisted].flatMap((name) => testsIn(join(folder, name), built.has(name)));
  // Two files for different systems may give a test one name, and only the one that was built may have its result.
  const tests = [...groupBy(found, ({ test }) => test.key).values()].flatMap((namesakes) =>
    namesakes.length === 1 ? namesakes : namesakes.filter(({ isListed }) => isListed),
  );
  const imports = (...paths: string[]): boolean =>
    packages.some(
      ({ ImportPath, Imports }) =>
        !ImportPath.endsWith(".test") && Imports?.some((each) => paths.includes(each)),
    );
  return {
    folder,
    tests,
    sources: packages.flatMap((each) =>
      FILE_LISTS.flatMap((list) => each[list] ?? []).map((name) => join(each.Dir, name)),
    ),
    isUnwatched: imports("os/exec") || (imports("os", "io/ioutil") && packages.some(runsCodeEarly)),
  };
}

/** The listing knows nothing of the build's tags, so it is asked about the imports of the files that it left out too. */
function packagesBehind(folder: string): ListedPackage[] {
  const packages = listed(folder, "-test", ".");
  const asked = new Set<string>();
  // The loop also visits the packages that it adds.
  for (const each of packages) {
    if (!each.Module?.Main) continue;
    const names = (each.IgnoredGoFiles ?? []).filter(
      (name) => each.Dir === folder || !name.endsWith("_test.go"),
    );
    const wanted = names.flatMap((name) => importsIn(readFileSync(join(each.Dir, name), "utf8")));
    each.Imports = [...(each.Imports ?? []), ...wanted];
    const isKnown = (path: string): boolean => packages.some(({ ImportPath }) => ImportPath === path);
    const fresh = wanted.filter((path) => !asked.has(path) && !isKnown(path));
    for (const path of fresh) asked.add(path);
    if (fresh.length > 0)
      packages.push(...listed(folder, "--", ...fresh).filter(({ ImportPath }) => !isKnown(ImportPath)));
  }
  return packages.filter(({ Standard, Dir }) => !Standard && Dir);
}

/** These packages, and all that they import. */
function listed(folder: string, ...args: string[]): ListedPackage[] {
  const fields = ["ImportPath", "Dir", "Module", "Standard", "Imports", ...FILE_LISTS, ...TEST_LISTS].join();
  const listing = execFileSync("go", ["list", "-e", "-deps", `-json=${fields}`, ...args], {
    encoding: "utf8",
    // A package that only another build needs is not worth a download.
    env: { ...process.env, PWD: folder, GOPROXY: "off" },
    maxBuffer: Infinity,
  });
  return JSON.parse(`[${listing.replace(/^\}\n(?=\{)/gm, "},")}]`) as ListedPackage[];
}

function importsIn(source: string): string[] {
  return [...source.matchAll(/^import\s*(?:\([^)]*\)|.*)/gm)].flatMap(([declaration]) =>
    [...declaration.matchAll(/"([\w.~/-]+)"/g)].flatMap(([, path]) => (path === "C" ? [] : path!)),
  );
}

function runsCodeEarly({
  Dir,
  Module,
  ImportPath,
  GoFiles = [],
  CgoFiles = [],
  IgnoredGoFiles = [],
}: ListedPackage): boolean {
  // The go command writes the package that ends in .test, which holds the tests' `main`.
  if (!Module?.Main || ImportPath.endsWith(".test")) return false;
  return [...GoFiles, ...CgoFiles, ...IgnoredGoFiles].some((name) =>
    readFileSync(join(Dir, name), "utf8")
      .match(EARLY_CODE)
      ?.some((code) => /\w\(/.test(code.replace(HARMLESS_CALL, ""))),
  );
}

/** Of the go command that built the package, which a module may choose for itself. */
export function goVersion(): string {
  return /\d\S*/.exec(execFileSync("go", ["env", "GOVERSION"], { encoding: "utf8" }))?.[0] ?? "";
}

function testsIn(file: string, isListed: boolean): PackageTest[] {
  return functionsIn(readFileSync(file, "utf8"), file)
    .filter(({ executable }) => executable)
    .map(({ name, line }) => ({ file, isListed, test: { key: name, path: [name], isFunction: true, line } }));
}
