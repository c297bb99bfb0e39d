// The results that stood at an earlier commit: those in today's receipts whose inputs are that commit's files.
import { hashOfChunks } from "../../evidence/hash.js";
import { CurrentInputs } from "../../evidence/inputs/current.js";
import { ABSENT, Disk, isToolsPath } from "../../evidence/inputs/disk.js";
import { Freshness } from "../../evidence/inputs/freshness.js";
import { HashCache } from "../../evidence/inputs/hash-cache.js";
import { LatestResults } from "../../evidence/latest-results.js";
import type { Ledger } from "../../evidence/receipts/store.js";
import type { Repository } from "../../project/git/repository.js";
import type { Tree } from "../../project/tree.js";
import type { Project } from "../reading/project.js";

/** `before` is the project at `commit`, and `today` the working tree. */
export function resultsAtCommit(
  repository: Repository,
  commit: string,
  before: Project,
  today: Tree,
  ledger: Ledger,
): LatestResults {
  const { prefix, read } = repository;
  const edited = read(["diff-index", "--name-only", "-z", commit, "--", prefix || "."]).split("\0");
  const existed = new Set(before.tree.paths);
  const changed = new Set([
    ...edited.filter(Boolean).map((path) => path.slice(prefix.length)),
    ...today.paths.filter((path) => !existed.has(path)),
  ]);
  const disk = new DiskAtCommit(new HashCache(today).look(), before.tree, changed);
  const outputs = new Set(ledger.receipts.flatMap((receipt) => receipt.outputs));
  const inputs = new CurrentInputs(disk, before.tree.paths, before.graph, before.config);
  const freshness = new Freshness(inputs, (path) => outputs.has(path));
  // A later result for other files replaces nothing that the commit had.
  const receipts = ledger.receipts.map((receipt) => ({
    ...receipt,
    results: receipt.results.filter((each) => freshness.whyStale(each, receipt) === undefined),
    mutations: receipt.mutations.filter((each) => freshness.whyStale(each, receipt) === undefined),
  }));
  return new LatestResults({ ...ledger, receipts }, freshness, before.config.waivers);
}

/** The disk, with the commit's version of each file that has changed since. What git ignores is as it is today. */
class DiskAtCommit extends Disk {
  readonly #existed: Set<string>;

  constructor(
    today: Disk,
    readonly commit: Tree,
    readonly changed: Set<string>,
  ) {
    super(today.root, today.known);
    this.#existed = new Set(commit.paths.flatMap(withFolders));
    commit.prefetch?.([...changed]);
  }

  override hashOf(path: string): string {
    if (!this.changed.has(path)) return super.hashOf(path);
    const content = this.commit.read(path);
    if (content.type !== "bytes") return content.type === "absent" ? ABSENT : content.type;
    return hashOfChunks([content.bytes]) + (super.hashOf(path).endsWith("+x") ? "+x" : "");
  }

  override entriesOf(folder: string): string[] | undefined {
    const lead = folder === "." ? "" : `${folder}/`;
    const inside = [...this.changed].filter((path) => path.startsWith(lead));
    const touched = new Set(inside.map((path) => path.slice(lead.length).split("/")[0]!));
    const names = super.entriesOf(folder);
    if (touched.size === 0) return names;
    const kept = (names ?? []).filter((name) => !touched.has(name));
    return [
      ...kept,
      ...[...touched].filter((name) => this.#existed.has(lead + name) && !isToolsPath(name)),
    ].sort();
  }
}

function withFolders(path: string): string[] {
  return path.split("/").map((_, at, names) => names.slice(0, at + 1).join("/"));
}
