// Tells the changed files that belong to the tests from those that belong to the product.
import { posix } from "node:path";
import { ignoredBy } from "../../evidence/inputs/ignored.js";
import { settingsIn } from "../../evidence/inputs/settings.js";
import { languageOf } from "../../languages/index.js";
import { regexLiteral } from "../../model/regex-literal.js";
import { EditableFiles } from "../../mutation/falsifiers/editable.js";
import type { ProjectWithTexts } from "../against/base.js";

const OWN_FILE = /(?:^|\/)msdmd\.(?:json$|baseline$|falsifiers\/)/;
/** A module with none of these in its path may be the product's entry point, which only tests import too. */
export const TESTING_WORD =
  /test|spec\b|fixture|mock|fake|stub|golden|snapshot|setup|assert|expect|helper|support|matcher/i;

/** Tests, their helpers, data and snapshots, and the runners' settings. The base decides for a file that it had. */
export function testSideOf(changed: string[], before: ProjectWithTexts, now: ProjectWithTexts): string[] {
  const [earlier, today] = [new EditableFiles(before), new EditableFiles(now)];
  const existed = new Set(before.tree.paths);
  const promising = new Set(
    before.sources.flatMap(({ file, role, contracts, checks }) =>
      role === "source" && contracts.length + checks.length > 0 ? file : [],
    ),
  );
  const falsified = new Set(
    [...before.falsifiers.values()].flat().flatMap(({ edits }) => edits.map(({ file }) => file)),
  );
  const isDocumentation = ignoredBy(before.config);
  const isOnlyForTests = usedOnlyByTests(before);
  return changed.filter((path) => {
    if (OWN_FILE.test(path) || promising.has(path)) return false;
    if (existed.has(path) ? earlier.whyProtected(path) : today.whyProtected(path) && !isNewProduct(path, now))
      return true;
    const blank = path.endsWith(".json") ? "{}" : "";
    if (today.changesTestSettings(path, before.textOf(path) || blank, now.textOf(path) || blank)) return true;
    const isSettings = settingsIn([posix.basename(path)]).length > 0;
    return (
      existed.has(path) &&
      !falsified.has(path) &&
      !isSettings &&
      !isDocumentation(path) &&
      isOnlyForTests(path)
    );
  });
}

/** For a file on the tests' side: neither its role nor its path says that it is theirs alone. */
export function mayBeProduct(before: ProjectWithTexts): (path: string) => boolean {
  const [earlier, existed] = [new EditableFiles(before), new Set(before.tree.paths)];
  return (path) => existed.has(path) && !earlier.whyProtected(path) && !TESTING_WORD.test(path);
}

function isNewProduct(path: string, { sources }: ProjectWithTexts): boolean {
  return sources.some(({ file, role }) => file === path && role === "source");
}

/** For a helper or a data file that lies among the product's files: the tests name it, and the product does not. */
function usedOnlyByTests(project: ProjectWithTexts): (path: string) => boolean {
  const { sources, tree, textOf } = project;
  const isNamedIn = (files: string[], path: string): boolean => {
    const { name, base, dir } = posix.parse(path);
    const module = languageOf(path)?.inputs?.moduleNameOf(path);
    const words = module ? [module] : [base, ...(dir ? [posix.basename(dir)] : [name])];
    const mention = new RegExp(`(?<![\\w-])(?:${words.map(regexLiteral).join("|")})(?![\\w-])`);
    tree.prefetch?.(files);
    return files.some((file) => {
      const text = textOf(file);
      const imports = module && languageOf(file)?.inputs?.importedNames(text);
      return imports && !isSettings(file) ? imports.includes(module) : mention.test(text);
    });
  };
  const isSettings = (file: string): boolean => settingsIn([posix.basename(file)]).length > 0;
  const isProduct = ({ file, role }: (typeof sources)[number]): boolean =>
    role === "source" && !isSettings(file);
  return (path) => {
    if (languageOf(path) && !TESTING_WORD.test(path)) return false;
    const others = sources.filter(({ file }) => file !== path);
    const filesOf = (product: boolean): string[] =>
      others.filter((each) => isProduct(each) === product).map(({ file }) => file);
    return isNamedIn(filesOf(false), path) && !isNamedIn(filesOf(true), path);
  };
}
