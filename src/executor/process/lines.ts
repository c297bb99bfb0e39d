// Splits a stream into lines, dropping any too long to be a message.
import type { Readable } from "node:stream";

const LONGEST_LINE = 8 * 1024 * 1024;

export function onLines(stream: Readable, listener: (line: string) => void): void {
  let partial = "";
  stream.setEncoding("utf8");
  stream.on("data", (chunk: string) => {
    const lines = chunk.split("\n");
    lines[0] = partial + lines[0];
    partial = lines.pop()!;
    if (partial.length > LONGEST_LINE) partial = "";
    for (const line of lines) listener(line);
  });
}
