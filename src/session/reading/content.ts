// Turns what a tree holds at a path into facts, or into the reason why it cannot be read.
import type { Surroundings } from "../../languages/reading.js";
import type { SourceFacts } from "../../model/source.js";
import { noFacts, readFacts, unreadable } from "../../parser/facts.js";
import { decode, NOT_TEXT } from "../../project/decode.js";
import type { SourceFile } from "../../project/roles.js";
import type { Content } from "../../project/tree.js";

export async function factsOf(
  { file, role }: SourceFile,
  content: Content,
  surroundings?: Surroundings,
): Promise<SourceFacts | undefined> {
  if (content.type === "absent") return undefined;
  if (content.type === "unreadable")
    return noFacts(file, role, unreadable(`cannot be read: ${content.cause}`));
  if (content.type === "oversized") {
    const matters = role === "test" || holdsFence(content.chunks());
    return matters
      ? noFacts(file, role, unreadable("is over the limit of 16 MiB for a file with blocks or tests"))
      : noFacts(file, role);
  }
  const { text, flaw } = decode(content.bytes);
  // A stray NUL in a string is still source. Many are a binary file, such as a video named .ts, or a wide encoding.
  const isBinary = text.includes("\0") && text.slice(0, 8000).split("\0").length > 4;
  const cause = isBinary ? NOT_TEXT : flaw;
  if (cause && (role === "test" || holdsFence([content.bytes])))
    return noFacts(file, role, unreadable(cause));
  if (isBinary) return undefined;
  return readFacts(file, role, text, surroundings);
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
