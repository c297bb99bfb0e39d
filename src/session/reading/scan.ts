// Reads a tree's source files into facts, through the cache.
import type { SourceFacts } from "../../model/source.js";
import { noFacts, readFacts, unreadable } from "../../parser/facts.js";
import { decode } from "../../project/decode.js";
import type { SourceFile } from "../../project/roles.js";
import type { Content, Tree } from "../../project/tree.js";
import type { FactsCache } from "./facts-cache.js";

export async function scanFiles(tree: Tree, files: SourceFile[], cache?: FactsCache): Promise<SourceFacts[]> {
  const sources: SourceFacts[] = [];
  const unread: (SourceFile & { stamp: string | undefined })[] = [];
  for (const { file, role } of files) {
    // Stamped before it is read, so that an edit in between leaves an entry that matches nothing.
    const stamp = cache && tree.stamp(file);
    const cached = stamp === undefined ? undefined : cache?.get(file, role, stamp);
    if (cached) sources.push(cached);
    else unread.push({ file, role, stamp });
  }
  tree.prefetch?.(unread.map(({ file }) => file));
  for (const source of unread) {
    const content = tree.read(source.file);
    const facts = await factsOf(source, content);
    if (facts) sources.push(facts);
    if (facts && source.stamp !== undefined && content.type !== "unreadable") cache?.set(source.stamp, facts);
  }
  cache?.save();
  return sources;
}

async function factsOf({ file, role }: SourceFile, content: Content): Promise<SourceFacts | undefined> {
  if (content.type === "absent") return undefined;
  if (content.type === "unreadable")
    return noFacts(file, role, unreadable(`cannot be read: ${content.cause}`));
  if (content.type === "oversized") {
    const matters = role === "test" || holdsFence(content.chunks());
    return matters
      ? noFacts(file, role, unreadable("is over the limit of 16 MiB for a file with blocks or tests"))
      : noFacts(file, role);
  }
  const { text } = decode(content.bytes);
  // A stray NUL in a string is still source. Many are a binary file, such as a video named .ts, or UTF-32.
  if (text.includes("\0") && text.slice(0, 8000).split("\0").length > 4) {
    const matters = role === "test" || holdsFence([content.bytes]);
    return matters
      ? noFacts(file, role, unreadable("is binary, or in an encoding other than UTF-8, UTF-16 or Latin-1"))
      : undefined;
  }
  return readFacts(file, role, text);
}

function holdsFence(chunks: Iterable<Buffer>): boolean {
  let tail = "";
  for (const chunk of chunks) {
    // Without its NULs, wide-encoded ASCII reads as ASCII.
    const text =
      tail + (chunk.includes("=") ? chunk : chunk.subarray(-200)).toString("latin1").replaceAll("\0", "");
    if (/=\s?(?:END )?(?:CONTRACTS|CHECKS)\s?=/.test(text)) return true;
    tail = text.slice(-100);
  }
  return false;
}
