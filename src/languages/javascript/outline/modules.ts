// Follows an imported name through the project's files, to the framework's function that it stands for.
import { posix } from "node:path";
import { folderOf, foldersUpFrom } from "../../../model/paths/folders.js";
import type { ImportRules, ProjectFiles } from "../../reading.js";
import type { NameOrigin } from "./rules.js";

export interface ModuleExports {
  /** Only those that come from another module or a global. */
  origins: [name: string, origin: NameOrigin][];
  /** The modules of `export * from`. */
  stars: string[];
}

const EXTENSIONS = ["ts", "tsx", "mts", "cts", "js", "jsx", "mjs", "cjs"];
/** `@/`, `~/`, `#` or `@name/`. */
const ALIAS = /^(?:[@~#$][\w-]*\/|[#~@])/;

/** A reference is `NAME MODULE`. */
export const moduleRules: ImportRules = {
  follow(reference, folder, project) {
    const [name, module] = partsOf(reference);
    return exported(name, module, folder, project, new Set());
  },
  locate(reference, folder, has) {
    const [name, module] = partsOf(reference);
    const file = fileOf(module, folder, has);
    return file === undefined ? undefined : { file, name };
  },
};

/** What the origin may be in its module, each with the rest of its path. A CommonJS module is its own default export. */
export function referencesOf({ module, path, isDefault }: NameOrigin): [reference: string, rest: string[]][] {
  if (module === undefined || module.startsWith("node:")) return [];
  const names = isDefault ? path.slice(1) : path;
  const named: [string, string[]][] = names[0] ? [[`${names[0]} ${module}`, names.slice(1)]] : [];
  return isDefault || !names[0] ? [...named, [`default ${module}`, names]] : named;
}

function partsOf(reference: string): [name: string, module: string] {
  const space = reference.indexOf(" ");
  return [reference.slice(0, space), reference.slice(space + 1)];
}

async function exported(
  name: string,
  module: string,
  folder: string,
  project: ProjectFiles,
  seen: Set<string>,
): Promise<NameOrigin | undefined> {
  const file = fileOf(module, folder, project.has);
  if (file === undefined || seen.has(`${name} ${file}`)) return undefined;
  seen.add(`${name} ${file}`);
  const { origins = [], stars = [] } = ((await project.exportsOf(file)) ?? {}) as Partial<ModuleExports>;
  const own = origins.find(([each]) => each === name)?.[1];
  const home = folderOf(file);
  for (const origin of own ? [own] : stars.map((each) => ({ module: each, path: [name] }))) {
    if (origin.module === undefined || !fileOf(origin.module, home, project.has)) return origin;
    for (const [reference, rest] of referencesOf(origin)) {
      const found = await exported(...partsOf(reference), home, project, seen);
      if (found) return { ...found, path: [...found.path, ...rest] };
    }
  }
  return undefined;
}

/**
 * An alias may be set in a bundler's configuration, which is code. So the rest of the specifier is looked for in
 * each folder above, and in its src/. A wrong guess matters only if that file exports a test function of this name.
 */
function fileOf(module: string, folder: string, has: (file: string) => boolean): string | undefined {
  const bases = /^\.\.?(?:\/|$)/.test(module)
    ? [posix.join(folder, module)]
    : foldersUpFrom(folder).flatMap((above) =>
        [...new Set([module.replace(ALIAS, ""), module.replace(/^[#~@]\/?/, "")])].flatMap((rest) =>
          rest === module && !rest.includes("/") ? [] : [above + rest, `${above}src/${rest}`],
        ),
      );
  for (const base of bases) {
    const stem = base.replace(/\.[cm]?jsx?$/, "");
    const index = posix.join(base, "index");
    const found = [base, ...EXTENSIONS.flatMap((each) => [`${stem}.${each}`, `${index}.${each}`])].find(has);
    if (found !== undefined) return found;
  }
  return undefined;
}
