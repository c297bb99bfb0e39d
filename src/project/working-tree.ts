// The files on disk: what git tracks or would track, else what a walk finds.
import { spawnSync } from "node:child_process";
import {
  closeSync,
  lstatSync,
  openSync,
  readdirSync,
  readFileSync,
  readSync,
  realpathSync,
  statSync,
} from "node:fs";
import { join, relative, sep } from "node:path";
import { markerOf } from "../languages/index.js";
import { UsageError } from "../model/usage-error.js";
import { nearestHolding } from "./root.js";
import { isForeignFolder } from "./skipped.js";
import { type Content, MAX_SOURCE_BYTES, type Tree } from "./tree.js";

/** Some file systems keep times no finer than this, so a second edit so soon could leave them unchanged. */
const CLOCK_GRAIN_MS = 2000;
/** Where times have fractions, they still advance only with the kernel's tick. */
const FINE_CLOCK_GRAIN_MS = 50;

export function workingTree(root: string): Tree {
  const locked: string[] = [];
  const paths = (gitFiles(root, locked) ?? walk(root, "", locked)).sort();
  let listed: Set<string> | undefined;
  const isListed = (path: string): boolean => (listed ??= new Set(paths)).has(path);
  return {
    root,
    paths,
    locked,
    stamp: (path) => stampOf(`${root}/${path}`),
    read: (path) => readContent(root, path, isListed),
  };
}

function gitFiles(root: string, locked: string[]): string[] | undefined {
  const gitRoot = nearestHolding(".git", root);
  if (gitRoot === undefined) return undefined;
  // In a hook these are relative to the git root, and would mislead git in a folder below it.
  const { GIT_DIR: _dir, GIT_INDEX_FILE: _index, GIT_WORK_TREE: _tree, ...env } = process.env;
  const args = ["-c", "core.fsmonitor=false", "ls-files", "-z", "--cached", "--others", "--exclude-standard"];
  const { status, stdout, stderr } = spawnSync("git", args, {
    cwd: root,
    env: { ...env, LC_ALL: "C" },
    encoding: "utf8",
    maxBuffer: Infinity,
  });
  // A root that the enclosing repository ignores lists nothing, and is a project of its own.
  if (status !== 0 || (stdout === "" && gitRoot !== root)) return undefined;
  // Git only warns of these, and names them from its own root.
  for (const [, folder] of stderr.matchAll(/^warning: could not open directory '(.*)': /gm))
    locked.push(`${relative(root, join(gitRoot, folder!)).replaceAll(sep, "/")}/`);
  return [...new Set(stdout.split("\0"))].filter((path) => path !== "" && !path.endsWith("/"));
}

function walk(root: string, folder: string, locked: string[]): string[] {
  let entries;
  try {
    entries = readdirSync(`${root}/${folder}`, { withFileTypes: true });
  } catch (error) {
    if (folder === "") throw new UsageError(`cannot list ${root} (${(error as NodeJS.ErrnoException).code})`);
    locked.push(folder);
    return [];
  }
  if (folder !== "" && entries.some(({ name }) => name === "pyvenv.cfg")) return [];
  return entries.flatMap((entry) => {
    if (!entry.isDirectory()) return folder + entry.name;
    return isForeignFolder(entry.name) ? [] : walk(root, `${folder}${entry.name}/`, locked);
  });
}

/** The change time is part of it because, unlike the modification time, no program can set it back. */
export function stampOf(absolutePath: string): string | undefined {
  try {
    const stats = lstatSync(absolutePath);
    const grain = stats.ctimeMs % 1000 === 0 ? CLOCK_GRAIN_MS : FINE_CLOCK_GRAIN_MS;
    if (!stats.isFile() || Date.now() - stats.ctimeMs < grain) return undefined;
    return `${stats.size}:${stats.ino}:${stats.mtimeMs}:${stats.ctimeMs}`;
  } catch {
    return undefined;
  }
}

function readContent(root: string, path: string, isListed: (path: string) => boolean): Content {
  const file = `${root}/${path}`;
  let isLink = false;
  try {
    let stats = lstatSync(file);
    isLink = stats.isSymbolicLink();
    if (isLink) {
      const target = relative(root, realpathSync(file)).replaceAll(sep, "/");
      // A source file that is listed under its own name would be declared twice.
      if (target.startsWith("../") || (markerOf(path) && markerOf(target) && isListed(target))) {
        return { type: "absent", isLink };
      }
      stats = statSync(file);
    }
    if (!stats.isFile()) return { type: "absent", isLink };
    if (stats.size > MAX_SOURCE_BYTES) return { type: "oversized", chunks: () => chunksOf(file) };
    return { type: "bytes", bytes: readFileSync(file) };
  } catch (error) {
    const { code = "" } = error as NodeJS.ErrnoException;
    if (path.includes("\uFFFD")) return { type: "unreadable", cause: "its name is not UTF-8" };
    if (["ENOENT", "ENOTDIR", "ELOOP"].includes(code)) return { type: "absent", isLink };
    return { type: "unreadable", cause: code === "EACCES" ? "permission denied" : code };
  }
}

/** Each chunk is valid only until the next is asked for. */
export function* chunksOf(file: string): Generator<Buffer> {
  const fd = openSync(file, "r");
  try {
    const buffer = Buffer.allocUnsafe(1024 * 1024);
    for (let length; (length = readSync(fd, buffer)) > 0;) yield buffer.subarray(0, length);
  } finally {
    closeSync(fd);
  }
}
