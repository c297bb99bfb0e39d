// The folders in which an import or a settings file may be looked for.

/** A folder ends in a slash, and the root is "". */
export function folderOf(path: string): string {
  return path.slice(0, path.lastIndexOf("/") + 1);
}

/** The folder itself, then each one above it, and last the root. */
export function foldersUpFrom(folder: string): string[] {
  return folder === "" ? [""] : [folder, ...foldersUpFrom(folderOf(folder.slice(0, -1)))];
}

/** Whether `file` is `path` or lies below it. Here a folder has no final slash, and "" holds everything. */
export function isUnder(file: string, path: string): boolean {
  return path === "" || file === path || file.startsWith(`${path}/`);
}
