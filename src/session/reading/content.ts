// Turns what a tree holds at a path into facts, or into the reason why it cannot be read.
import { languageOf } from "../../languages/index.js";
import type { Surroundings } from "../../languages/reading.js";
import type { SourceFacts } from "../../model/source.js";
import { noFacts, readFacts, unreadable } from "../../parser/facts.js";
import { normalise } from "../../parser/lines.js";
import { decode, NOT_TEXT } from "../../project/decode.js";
import type { SourceFile } from "../../project/roles.js";
import type { Content } from "../../project/tree.js";

export async function factsOf(
  { file, role }: SourceFile,
  content: Content,
  surroundings?: Surroundings,
): Promise<SourceFacts | undefined> {
  if (content.type === "absent") return undefined;
  if (!languageOf(file)) return unreadBlockIn(file, content);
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

/** The file is in no language that msdmd reads, so all that matters is whether it holds a block. */
function unreadBlockIn(file: string, content: Content): SourceFacts {
  const facts: SourceFacts = { ...noFacts(file, "source"), hollow: true };
  if (content.type !== "bytes" || !holdsFence([content.bytes])) return facts;
  const lines = normalise(decode(content.bytes).text).split("\n");
  const at = lines.findIndex((line) => /^\s*(?:REM\b)?\W{0,40}=== (?:CONTRACTS|CHECKS) ===/i.test(line));
  if (at >= 0)
    facts.problems.push({
      kind: "ignored-line",
      line: at + 1,
      message: "holds a block that is not read, since msdmd does not know this file's language",
      remedy:
        'move the block to a file in a language that it reads, or list this one under "exclude" in msdmd.json',
    });
  return facts;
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
