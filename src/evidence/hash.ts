// The one hash that evidence uses: SHA-256, cut to 132 bits.
import { createHash } from "node:crypto";

export function hashOfChunks(chunks: Iterable<Buffer | string>): string {
  const hash = createHash("sha256");
  for (const chunk of chunks) hash.update(chunk);
  return hash.digest("base64url").slice(0, 22);
}

export function hashOfValue(value: unknown): string {
  return hashOfChunks([JSON.stringify(value)]);
}
