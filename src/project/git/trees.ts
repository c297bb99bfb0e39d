// A project's files as git's index, or one of its commits, holds them.
import { posix } from "node:path";
import { BASELINE_FILE } from "../../model/baseline.js";
import { markerOf } from "../../languages/index.js";
import { UsageError } from "../../model/usage-error.js";
import { CONFIG_FILE } from "../root.js";
import type { Content, Tree } from "../tree.js";
import { blobsOf } from "./blobs.js";
import type { Repository } from "./repository.js";

// === CONTRACTS ===
// id: staged_audit_judges_the_commit
//   given: a commit whose files, configuration or baseline differ from the working tree's
//   then: audit --staged answers for what is being committed
//   class: evidence
// === END CONTRACTS ===

type Listing = Map<string, { id: string; isLink: boolean }>;

const LINK = "120000";
const SUBMODULE = "160000";
const EMPTY_BLOB = /^(?:e69de29bb2d1d6434b8b29ae775ad8c2e48c5391|473a0f4c3be8a93681a267e3b1e9a7dcda118543)/;
const MOST_LINKS = 40;

export function indexTree(repository: Repository, root: string): Tree {
  const listing = list(repository, ["ls-files", "--stage"], ([, id, stage], path) => {
    if (stage === "0") return id!;
    throw new UsageError(`${path} has an unresolved merge conflict; resolve it and \`git add\` it`);
  });
  // `git add -N` lists a file as empty, though no commit will hold it. To a source file that makes no difference.
  for (const file of [CONFIG_FILE, BASELINE_FILE]) {
    if (!EMPTY_BLOB.test(listing.get(file)?.id ?? "")) continue;
    const announced = ["diff-files", "--name-only", "--diff-filter=A", "--ita-invisible-in-index"];
    if (repository.read([...announced, "--", repository.prefix + file])) listing.delete(file);
  }
  return treeOf(repository, root, listing);
}

export function commitTree(repository: Repository, root: string, commit: string): Tree {
  return treeOf(
    repository,
    root,
    list(repository, ["ls-tree", "-r", commit], ([, , id]) => id!),
  );
}

function list(
  { read, prefix }: Repository,
  [command, ...args]: string[],
  idOf: (columns: string[], path: string) => string,
): Listing {
  const listing: Listing = new Map();
  // The prefix goes by its folders, not its length: git may compose the accents in it.
  const folders = new RegExp(`^(?:[^/]+/){${prefix.split("/").length - 1}}`);
  for (const row of read([command!, "-z", ...args, "--", prefix || "."]).split("\0")) {
    const tab = row.indexOf("\t");
    const columns = row.slice(0, tab).split(" ");
    if (row === "" || columns[0] === SUBMODULE) continue;
    const path = row.slice(tab + 1).replace(folders, "");
    listing.set(path, { id: idOf(columns, path), isLink: columns[0] === LINK });
  }
  return listing;
}

function treeOf(repository: Repository, root: string, listing: Listing): Tree {
  const blobs = blobsOf(repository);
  const prefetch = (paths: string[]): void =>
    blobs.expect(paths.flatMap((path) => listing.get(path)?.id ?? []));
  // Both come from one git, and are kept, since the next batch displaces them.
  prefetch([CONFIG_FILE, BASELINE_FILE]);
  const settings = new Map([CONFIG_FILE, BASELINE_FILE].map((path) => [path, contentOf(path)]));

  function contentOf(path: string): Content {
    let target = path;
    for (let links = 0; links < MOST_LINKS; links++) {
      const entry = listing.get(target);
      if (!entry) break;
      const content = blobs.read(entry.id);
      if (entry.isLink && content.type === "bytes") {
        const link = content.bytes.toString();
        target = posix.isAbsolute(link)
          ? posix.relative(root, link)
          : posix.join(posix.dirname(target), link);
        continue;
      }
      // A source file that is listed under its own name would be declared twice.
      const isAlias = links > 0 && markerOf(path) && posix.extname(target) === posix.extname(path);
      return isAlias ? { type: "absent" } : content;
    }
    return { type: "absent", isLink: listing.has(path) };
  }

  return {
    root,
    paths: [...listing.keys()].sort(),
    stamp: (path) => (listing.get(path)?.isLink ? undefined : listing.get(path)?.id),
    read: (path) => settings.get(path) ?? contentOf(path),
    prefetch,
  };
}
