// Finds the file and the name that a call in the convention's older form stands for, by paths alone.
import { posix } from "node:path";
import { languageOf } from "../../languages/index.js";
import { isUnknown } from "../../model/declaration.js";
import { groupBy } from "../../model/lists/group-by.js";
import { nearest } from "../../model/lists/nearest.js";

export type CalledFunction = { file: string; name: string } | { reason: string; remedy: string };

const FORMS = "write it as package.module.function or path/to/file#function";

/** `files` are those that the audit reads. `importFolders` are searched for modules, after the root. */
export function callLocator(
  files: string[],
  importFolders: string[],
): (call: string, from: string) => CalledFunction {
  const known = new Set(files);
  const byModule = groupBy(files, modulePathOf);

  function byPath(path: string, name: string, from: string): CalledFunction {
    const wanted = path.replaceAll("\\", "/");
    const file = ["", ...foldersAbove(from)]
      .map((folder) => posix.join(folder, wanted))
      .find((each) => known.has(each));
    if (file !== undefined) return { file, name: name.replaceAll("::", ".") };
    const meant = nearest(wanted, files);
    return {
      reason: `the audit reads no file ${path}`,
      remedy: meant ? `did you mean ${meant}?` : "correct the path, or remove the call",
    };
  }

  /** The longest run of names that is a module wins, and the rest name a function or a method in it. */
  function byImport(parts: string[], lengths: number[], from: string): CalledFunction {
    const language = languageOf(from);
    const splits = lengths.map((at) => ({
      module: parts.slice(0, at).join("/"),
      name: parts.slice(at).join("."),
    }));
    const exact = ["", ...importFolders, ...foldersAbove(from)].map(
      (folder) => (module: string) => byModule.get(posix.join(folder, module)) ?? [],
    );
    const anywhere = (module: string): string[] =>
      files.filter((file) => modulePathOf(file).endsWith(`/${module}`));
    for (const { module, name } of splits) {
      for (const search of [...exact, anywhere]) {
        const all = search(module);
        const alike = all.filter((file) => languageOf(file) === language);
        const [file, rival] = alike.length > 0 ? alike : all;
        if (rival !== undefined)
          return { reason: `it could mean ${file} or ${rival}`, remedy: `say which, as in ${file}#${name}` };
        if (file !== undefined) return { file, name };
      }
    }
    return {
      reason: `the audit reads no module ${splits[0]!.module.replaceAll("/", ".")}`,
      remedy: "correct the name, or remove the call",
    };
  }

  return (written, from) => {
    const call = written.replace(/^(["'`])(.*)\1$/, "$2").replace(/(?<=\w)\(\)$/, "");
    if (call === "" || isUnknown(call))
      return { reason: "it names no test", remedy: `remove the call, or ${FORMS}` };
    if (call.startsWith("self::")) return { file: from, name: call.slice("self::".length) };
    const [, path, name] = /^(.+?\.\w+)\s*(?:#|::?)\s*(.+)$/.exec(call) ?? [];
    if (path !== undefined && (languageOf(path) || /[/\\]/.test(path))) return byPath(path, name!, from);
    const [module = "", ...rest] = call.split(/::?|#/);
    const parts = [module, ...rest].join(".").split(".");
    if (parts.length < 2 || parts.some((part) => !/^[^\s/\\]+$/.test(part)))
      return { reason: "it names no module or file", remedy: FORMS };
    const everySplit = parts.slice(1).map((_, at) => parts.length - 1 - at);
    // A name has at most a class and a method in it. Splitting further would take a package for a missing module.
    return byImport(parts, rest.length > 0 ? [module.split(".").length] : everySplit.slice(0, 2), from);
  };
}

function modulePathOf(file: string): string {
  const path = file.replace(/\.[^./]+$/, "");
  return posix.basename(path) === languageOf(file)?.setup?.folderModule ? posix.dirname(path) : path;
}

/** Nearest first, without the root. */
function foldersAbove(file: string): string[] {
  const folder = posix.dirname(file);
  return folder === "." ? [] : [folder, ...foldersAbove(folder)];
}
