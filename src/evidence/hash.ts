// The one hash that evidence uses: SHA-256, cut to 132 bits.
import { createHash, hash } from "node:crypto";

const LENGTH = 22;

export function hashOfChunks(chunks: Iterable<Buffer | string>): string {
  const running = createHash("sha256");
  for (const chunk of chunks) running.update(chunk);
  return running.digest("base64url").slice(0, LENGTH);
}

export function hashOfValue(value: unknown): string {
  return hash("sha256", JSON.stringify(value), "base64url").slice(0, LENGTH);
}
