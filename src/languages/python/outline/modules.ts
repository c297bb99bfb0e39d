// Follows an imported name through the project's modules, to the class or function that it stands for.
import { posix } from "node:path";
import { folderOf, foldersUpFrom } from "../../../model/paths/folders.js";
import type { ImportRules, ProjectFiles } from "../../reading.js";
import { completed, namesToFollow } from "./completion.js";
import type { Definition } from "./definitions.js";
import { type PythonModule, referencesOf } from "./imports.js";

/** What a reference gives is a list of definitions: one, or for `module.*` all that the module offers. */
export const moduleRules: ImportRules = {
  follow: (reference, folder, project) => follow(reference, folder, project, []),
};

const followed = new WeakMap<ProjectFiles, Map<string, Definition[] | undefined>>();

/** `trail` holds what is being followed, since modules may import one another. */
async function follow(
  reference: string,
  folder: string,
  project: ProjectFiles,
  trail: string[],
): Promise<Definition[] | undefined> {
  const [file, names] = locate(reference, folder, project) ?? [];
  if (file === undefined || !names) return undefined;
  const key = `${file} ${names.join(".")}`;
  if (trail.includes(key)) return undefined;
  const known = followed.get(project) ?? new Map<string, Definition[] | undefined>();
  followed.set(project, known);
  if (!known.has(key)) known.set(key, await definitionsIn(file, names, project, [...trail, key]));
  return known.get(key);
}

async function definitionsIn(
  file: string,
  names: string[],
  project: ProjectFiles,
  trail: string[],
): Promise<Definition[] | undefined> {
  const module = (await project.exportsOf(file)) as PythonModule | undefined;
  if (!module) return undefined;
  const [name, ...inner] = names;
  const isOwn = name === "*" || module.definitions.some((each) => each.name === name);
  const imported: Record<string, Definition[] | undefined> = {};
  for (const reference of isOwn ? namesToFollow(module) : referencesOf(module, names.join(".")))
    imported[reference] = await follow(reference, folderOf(file), project, trail);
  if (!isOwn) return Object.values(imported).findLast(Boolean);
  const definitions = completed(module, imported);
  if (name === "*") return definitions.filter((each) => !each.name.startsWith("_"));
  let found = definitions.findLast((each) => each.name === name);
  for (const part of inner) found = found?.members.findLast((each) => each.name === part);
  return found && [found];
}

/** The module's file, and the names inside it. The longest module that exists wins, as a package may also bind the name. */
function locate(reference: string, folder: string, project: ProjectFiles): [string, string[]] | undefined {
  const dots = /^\.*/.exec(reference)![0].length;
  const parts = reference.slice(dots).split(".");
  const roots = dots > 0 ? foldersUpFrom(folder).slice(dots - 1, dots) : importRoots(folder, project);
  for (const root of roots) {
    for (let length = parts.length - 1; length >= (dots > 0 ? 0 : 1); length--) {
      const path = parts.slice(0, length);
      const files = [root + [...path, "__init__.py"].join("/"), `${root}${path.join("/")}.py`];
      const file = files.find(project.has);
      if (file !== undefined) return [file, parts.slice(length)];
    }
  }
  return undefined;
}

/** A runner puts the nearest folder that is no package on the path, and a project is run from its root or installed from src/. */
function importRoots(folder: string, { has, importRoots: added }: ProjectFiles): string[] {
  const above = foldersUpFrom(folder).filter((each) => each === "" || !has(`${each}__init__.py`));
  const configured = added.map((each) => posix.join(each, "/").replace(/^\.\//, ""));
  return [...above, ...configured, ...above.map((each) => `${each}src/`)];
}
