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

type ListedPackage = { Dir: string; Standard?: boolean; Imports?: string[] } & Partial<
  Record<(typeof FILE_LISTS | typeof TEST_LISTS)[number], string[]>
>;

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
  startsProcesses: boolean;
}

/** The package is the one in the working directory. */
export function readPackage(): GoPackage {
  const folder = process.cwd();
  const fields = ["Dir", "Standard", "Imports", ...FILE_LISTS, ...TEST_LISTS].join();
  const listing = execFileSync("go", ["list", "-e", "-deps", "-test", `-json=${fields}`, "."], {
    encoding: "utf8",
    env: { ...process.env, PWD: folder },
    maxBuffer: Infinity,
  });
  const packages = (JSON.parse(`[${listing.replace(/^\}\n(?=\{)/gm, "},")}]`) as ListedPackage[]).filter(
    ({ Standard }) => !Standard,
  );
  const own = packages.filter(({ Dir }) => Dir === folder);
  const listed = new Set(own.flatMap((each) => TEST_LISTS.flatMap((list) => each[list] ?? [])));
  const unlisted = new Set(own.flatMap(({ IgnoredGoFiles = [] }) => IgnoredGoFiles));
  const found = [...listed, ...unlisted].flatMap((name) => testsIn(join(folder, name), listed.has(name)));
  // Two files for different systems may give a test one name, and only the one that was built may have its result.
  const tests = [...groupBy(found, ({ test }) => test.key).values()].flatMap((namesakes) =>
    namesakes.length === 1 ? namesakes : namesakes.filter(({ isListed }) => isListed),
  );
  return {
    folder,
    tests,
    sources: packages.flatMap((each) =>
      FILE_LISTS.flatMap((list) => each[list] ?? []).map((name) => join(each.Dir, name)),
    ),
    startsProcesses: packages.some(({ Imports }) => Imports?.includes("os/exec")),
  };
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
