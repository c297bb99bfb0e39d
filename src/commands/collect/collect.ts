// The user's job: gather every block of the convention into one collection point.
import { basename, join, resolve } from "node:path";
import { collectionOf } from "./collection.js";
import { finding } from "../../audit/finding.js";
import { BLOCK_NAMES, type CollectedEntry, type Collection, type CollectReport } from "./report.js";
import type { SourceProblem } from "../../model/source.js";
import { UsageError } from "../../model/usage-error.js";
import { unreadable } from "../../parser/facts.js";
import { readNamedBlocks } from "../../parser/named-blocks.js";
import { decode, NOT_TEXT } from "../../project/decode.js";
import { sourceFiles } from "../../project/roles.js";
import type { Content } from "../../project/tree.js";
import type { Session } from "../../session/session.js";

// === CONTRACTS ===
// id: collection_is_the_conventions
//   given: blocks of any name, in any language
//   then: collect writes their entries and edges in the shape and order that the convention's tools read
//   class: correctness
//
// id: collection_drops_nothing_in_silence
//   given: a block in any common encoding, or one that cannot be read whole
//   then: collect holds its entries, or names the file and exits 1
//   class: evidence
// === END CONTRACTS ===

export interface CollectOptions {
  /** Default: the name of the root folder. */
  repo?: string | undefined;
  /** Default: every block that the convention knows. */
  blocks: string[];
  expectedBlocks: string[];
  sourceCommit?: string | undefined;
  /** Where the collection point will be saved. It is no part of itself. */
  out?: string | undefined;
}

export async function collect(session: Session, options: CollectOptions): Promise<CollectReport> {
  const wanted = options.blocks.length > 0 ? options.blocks : BLOCK_NAMES;
  const expected = [...new Set(options.expectedBlocks)].sort();
  const names = [...new Set([...wanted, ...expected])];
  const misnamed = names.find((name) => !/^[A-Z][A-Z\d_]*$/.test(name));
  if (misnamed !== undefined)
    throw new UsageError(`"${misnamed}" is no block name; those are in capitals, as in CONTRACTS`);

  const { root, tree, config, sources } = await session.project();
  const entries: CollectedEntry[] = [];
  const gaps: Collection["gaps"] = [];
  const [faults, warnings]: [CollectReport["faults"], CollectReport["warnings"]] = [[], []];
  const audits = new Map(sources.map(({ file, problems }) => [file, problems]));
  for (const { file } of sourceFiles(tree.paths, config)) {
    if (options.out !== undefined && join(root, file) === resolve(options.out)) continue;
    const content = tree.read(file);
    const audited = audits.get(file) ?? passedOver(content);
    if (!audited) continue;
    const blocks =
      content.type === "bytes" ? await readNamedBlocks(file, decode(content.bytes).text, names) : [];
    for (const { name: block, entries: found } of blocks.filter(({ name }) => wanted.includes(name)))
      for (const { id, fields } of found) entries.push({ file, block, id, fields });
    const missing = expected.filter((block) => !blocks.find(({ name }) => name === block)?.entries.length);
    if (missing.length > 0) gaps.push({ file, missing });

    const problems: SourceProblem[] = [
      ...blocks.flatMap((each) => each.problems),
      ...audited.filter(({ kind }) => kind === "unreadable-file"),
    ];
    if (content.type === "oversized" && problems.length === 0)
      problems.push(unreadable("is over the limit of 16 MiB, and was not read"));
    for (const { kind, line, message, remedy } of problems)
      (kind === "ignored-line" ? warnings : faults).push(
        finding(kind, { id: file, file, line }, message, remedy),
      );
  }
  const collection = collectionOf(options.repo ?? basename(root), entries, gaps);
  if (options.sourceCommit) collection.source_commit = options.sourceCommit;
  return { collection, faults, warnings };
}

/** The audit passes over a binary or UTF-32 file without CONTRACTS or CHECKS, but it may hold other blocks. */
function passedOver(content: Content): SourceProblem[] | undefined {
  const ascii = content.type === "bytes" ? content.bytes.toString("latin1").replaceAll("\0", "") : "";
  if (!/=== END [A-Z][A-Z\d_]* ===/.test(ascii)) return undefined;
  return [unreadable(NOT_TEXT)];
}
