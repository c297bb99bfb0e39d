// The files that git ignores, which a check that cannot be watched may have read: builds, env files, databases.
import { lstatSync } from "node:fs";
import { posix } from "node:path";
import { repositoryOf } from "../../project/git/repository.js";
import type { InputKey } from "../receipts/receipt.js";
import { type Disk, isToolsPath } from "./disk.js";
import { childOf, nameOf } from "./paths.js";

/** Of one folder. Those nearest its top are taken first, which is where a build keeps its programs. */
const MOST_FILES = 2000;
/** What tools and editors write, and no program under test reads. */
const TOOLS_OUTPUT =
  /^(?:coverage|htmlcov|logs?|te?mp|test-results|playwright-report|\.coverage.*|\.eslintcache|.*(?:~|\.(?:log|sw.|pid|tsbuildinfo|egg-info)))$/;
/** A larger file is known by its size and time, since there may be gigabytes of them. */
const MOST_BYTES_HASHED = 4 * 1024 * 1024;
const ENVIRONMENT_MARKS = ["pyvenv.cfg", "conda-meta"];

/** From the root, over the whole repository. A hidden folder is taken for a tool's own. */
export function ignoredFiles(disk: Disk): string[] {
  const files = ignoredEntries(disk.root)
    .filter((path) => !path.split("/").some((name) => TOOLS_OUTPUT.test(name)))
    .filter((path) => !/(?:^|\/)\.\w[^/]*\//.test(disk.entriesOf(path) ? `${path}/` : path))
    .flatMap((path) => filesUnder(path, disk));
  return [...new Set(files)];
}

/** The files and folders that git ignores, without what those folders hold. */
export function ignoredEntries(root: string): string[] {
  const repository = repositoryOf(root);
  let listing: string | undefined;
  try {
    listing = repository?.ask([
      "ls-files",
      "-z",
      "--others",
      "--ignored",
      "--exclude-standard",
      "--directory",
    ]);
  } catch {
    // Git is not installed.
  }
  return (listing ?? "")
    .split("\0")
    .flatMap((entry) => (entry && posix.relative(root, `${repository!.top}/${entry}`)) || [])
    .filter((path) => !isToolsPath(path));
}

export function ignoredFileKey(path: string, { root }: Disk): InputKey {
  const size = lstatSync(`${root}/${path}`, { throwIfNoEntry: false })?.size ?? 0;
  return `${size > MOST_BYTES_HASHED ? "large" : "local"}-file:${path}`;
}

/** The path itself, if it is a file. */
export function filesUnder(path: string, disk: Disk): string[] {
  const [files, pending] = [[] as string[], [path]];
  for (const each of pending) {
    if (files.length >= MOST_FILES) break;
    if (lstatSync(`${disk.root}/${each}`, { throwIfNoEntry: false })?.isDirectory() === false)
      files.push(each);
    else if (each === path || !nameOf(each).startsWith(".")) {
      const names = disk.entriesOf(each) ?? [];
      if (names.some((name) => ENVIRONMENT_MARKS.includes(name))) continue;
      for (const name of names) if (!TOOLS_OUTPUT.test(name)) pending.push(childOf(each, name));
    }
  }
  return files;
}
