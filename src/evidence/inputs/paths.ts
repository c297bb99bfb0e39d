// Paths from the project's root, which is itself ".".
export function parentOf(path: string): string {
  const slash = path.lastIndexOf("/");
  return slash < 0 ? "." : path.slice(0, slash);
}

export function nameOf(path: string): string {
  return path.slice(path.lastIndexOf("/") + 1);
}

export function childOf(folder: string, name: string): string {
  return folder === "." ? name : `${folder}/${name}`;
}

/** Every folder above these paths, the root included. */
export function foldersAbove(paths: Iterable<string>): Set<string> {
  const folders = new Set(["."]);
  for (const path of paths) {
    for (let folder = parentOf(path); !folders.has(folder); folder = parentOf(folder)) folders.add(folder);
  }
  return folders;
}
