// Picks the files that an audit reads, and says which of them are tests.
import picomatch from "picomatch";
import type { Config } from "../model/config.js";
import { FRAMEWORKS } from "../frameworks/index.js";
import { languageOf, markerOf } from "../languages/index.js";
import { groupBy } from "../model/lists/group-by.js";
import type { Role } from "../model/source.js";
import type { RunnerSettings } from "./runner-settings.js";
import { skipRule } from "./skipped.js";

export interface SourceFile {
  file: string;
  role: Role;
}

/** What these names mean in any language. Each framework adds its own. */
const TEST_NAME = /(?:^|\/)test_[^/]*$|_(?:test|spec)\.\w+$/;
const TEST_FOLDER = /(?:^|\/)(?:tests?|__tests__|__mocks__)\//;

const FRAMEWORKS_BY_LANGUAGE = groupBy(FRAMEWORKS, ({ language }) => language);

/** Without `settingsOf`, the same files are picked, and their roles are those of each runner's defaults. */
export function sourceFiles(
  paths: string[],
  config: Config,
  settingsOf?: RunnerSettings["of"],
): SourceFile[] {
  const isSkipped = skipRule(paths, new Set(config.include?.flatMap((glob) => glob.split("/"))));
  const isChosen = chosenBy(config);
  const isHarness = matcher(config.harness);
  const isListed = config.tests && matcher(config.tests);

  function roleOf(file: string): Role {
    if (isHarness(file)) return "harness";
    if (!isListed) return roleByName(file, settingsOf?.(file));
    if (isListed(file)) return "test";
    return roleByName(file, undefined) === "source" ? "source" : "harness";
  }

  return paths
    .filter((file) => markerOf(file) && !isSkipped(file) && isChosen(file))
    .map((file) => ({ file, role: roleOf(file) }));
}

/** Whether `include` and `exclude` let a file through. */
export function chosenBy({ include, exclude }: Config): (file: string) => boolean {
  const isIncluded = include ? matcher(include) : (): boolean => true;
  const isExcluded = matcher(exclude);
  return (file) => isIncluded(file) && !isExcluded(file);
}

function roleByName(file: string, settings: Record<string, unknown> | undefined): Role {
  const frameworks = FRAMEWORKS_BY_LANGUAGE.get(languageOf(file)!.name) ?? [];
  const claims = frameworks.map(({ name, discovery }) => discovery.claims?.(file, settings?.[name]));
  if (claims.includes(false)) return roleByName(file, undefined) === "source" ? "source" : "support";
  if (claims.includes(true) || TEST_NAME.test(file)) return "test";
  const isSupport =
    TEST_FOLDER.test(file) || frameworks.some(({ discovery }) => discovery.supportFiles?.test(file));
  return isSupport ? "support" : "source";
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
