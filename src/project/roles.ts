// Picks the files that an audit reads, and says which of them are tests.
import picomatch from "picomatch";
import type { Config } from "../model/config.js";
import { markerOf } from "../languages/index.js";
import type { Role } from "../model/source.js";
import { skipRule } from "./skipped.js";

export interface SourceFile {
  file: string;
  role: Role;
}

const TEST_NAME =
  /(?:^|\/)test_[^/]*$|_(?:test|spec)\.\w+$|(?:[.-](?:test|spec)|(?:^|\/)test(?:-[^/]*)?)\.[cm]?[jt]sx?$/;
const TEST_SUPPORT = /(?:^|\/)(?:tests?\/|__tests__\/|__mocks__\/|conftest\.py$)/;

export function sourceFiles(paths: string[], config: Config): SourceFile[] {
  const isSkipped = skipRule(paths, new Set(config.include?.flatMap((glob) => glob.split("/"))));
  const isIncluded = config.include ? matcher(config.include) : (): boolean => true;
  const isExcluded = matcher(config.exclude);
  const isHarness = matcher(config.harness);
  const isTest = config.tests ? matcher(config.tests) : (file: string): boolean => TEST_NAME.test(file);

  function roleOf(file: string): Role {
    if (isHarness(file)) return "harness";
    if (isTest(file)) return "test";
    if (!TEST_SUPPORT.test(file) && !TEST_NAME.test(file)) return "source";
    return config.tests ? "harness" : "support";
  }

  return paths
    .filter((file) => markerOf(file) && !isSkipped(file) && isIncluded(file) && !isExcluded(file))
    .map((file) => ({ file, role: roleOf(file) }));
}

/** A glob that names a folder covers what is in it; one that starts with `!` takes files back out. */
export function matcher(globs: string[]): (file: string) => boolean {
  const compile = (patterns: string[]): ((file: string) => boolean) => {
    if (patterns.length === 0) return () => false;
    const bare = patterns.map((glob) =>
      glob
        .normalize()
        .trim()
        // Windows's separator; before a glob's own signs, a backslash still escapes.
        .replace(/\\(?![()[\]{}+@!|?])/g, "/")
        .replace(/^\.?\/(?=.)|\/$/g, "")
        .replace(/^\.$/, "**"),
    );
    const matches = picomatch([...bare, ...bare.map((glob) => `${glob}/**`)], { dot: true });
    // A name such as app/(shop) or pages/[id] is also itself, whatever it means as a glob.
    const names = bare.filter((glob) => /[()[\]{}+@!|]/.test(glob));
    return (path) => {
      const file = path.normalize();
      return matches(file) || names.some((name) => file === name || file.startsWith(`${name}/`));
    };
  };
  const positive = globs.filter((glob) => !glob.startsWith("!"));
  const negative = globs.filter((glob) => glob.startsWith("!")).map((glob) => glob.slice(1));
  const isIn = compile(positive.length === 0 && negative.length > 0 ? ["**"] : positive);
  const isOut = compile(negative);
  return (file) => isIn(file) && !isOut(file);
}
