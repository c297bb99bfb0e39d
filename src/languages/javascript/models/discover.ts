// Finds the witnesses under the given paths, executing nothing.
import { existsSync, realpathSync } from "node:fs";
import { relative, resolve } from "node:path";
import type { Span } from "../../../model/declaration.js";
import { languageNameOf } from "../../index.js";
import type { PretenseReport } from "../../../commands/pretense/report.js";
import type { Framework } from "../../../model/source.js";
import { UsageError } from "../../../model/usage-error.js";
import { javascriptOutline } from "../outline/outline.js";
import { parseSource, syntaxFault } from "../outline/syntax.js";
import { witnessPlaces } from "../outline/witnesses.js";
import { lineFinder } from "../../../parser/regions.js";
import { decode } from "../../../project/decode.js";
import { sourceFiles } from "../../../project/roles.js";
import type { Project } from "../../../session/reading/project.js";

export interface FoundModel extends Span {
  id: string;
  framework: Framework | undefined;
}

export interface Discovery extends Pick<PretenseReport, "loadErrors" | "notes"> {
  models: FoundModel[];
}

const IMPORTS_PRETENSE = /\b(?:from|import|require)[\s(]*["'`][^"'`\n]*pretense/;

export function discover(project: Project, paths: string[]): Discovery {
  const found: Discovery = { models: [], loadErrors: [], notes: [] };
  for (const file of filesUnder(project, paths).filter((each) => languageNameOf(each) === "javascript")) {
    const content = project.tree.read(file);
    if (content.type === "unreadable")
      found.loadErrors.push({ file, line: 1, message: `cannot be read (${content.cause})` });
    const text = content.type === "bytes" ? decode(content.bytes).text.replace(/\r\n?/g, "\n") : "";
    if (!importsPretense(text)) continue;
    const [source, lineAt] = [parseSource(text, file), lineFinder(text)];
    const fault = syntaxFault(source, lineAt);
    if (fault) found.loadErrors.push({ file, ...fault });
    const { framework } = javascriptOutline(source, lineAt);
    for (const { name, line } of fault ? [] : witnessPlaces(source, lineAt)) {
      if (name !== undefined) found.models.push({ id: name, file, line, framework });
      else found.notes.push(`${file}:${line} was not run: make this witness the value of a top-level const`);
    }
  }
  return found;
}

export function importsPretense(text: string): boolean {
  return IMPORTS_PRETENSE.test(text);
}

/** A path counts from the working directory, else from the root. One that configuration leaves out is read when named. */
function filesUnder({ root, tree, config, sources }: Project, paths: string[]): string[] {
  const audited = sources.map(({ file }) => file);
  if (paths.length === 0) return audited;
  const files = paths.flatMap((path) => {
    const absolute = [resolve(path), resolve(root, path)]
      .filter(existsSync)
      .map((each) => realpathSync(each));
    const inside = absolute.map((each) => relative(root, each)).find((each) => !/^\.\.(?:\/|$)/.test(each));
    if (inside === undefined) throw new UsageError(`"${path}" is not a file or folder under ${root}`);
    const isUnder = (file: string): boolean =>
      inside === "" || file === inside || file.startsWith(`${inside}/`);
    if (audited.some(isUnder)) return audited.filter(isUnder);
    const unfiltered = sourceFiles(tree.paths, { ...config, include: undefined, exclude: [] });
    return unfiltered.map(({ file }) => file).filter(isUnder);
  });
  return [...new Set(files)].sort();
}
