// Blocking line input and output on a descriptor, which works in a busy loop and at exit.
import fs from "node:fs";

// Taken now, before a check can mock them.
const { readSync, writeSync } = fs;
const { parse, stringify } = JSON;

export function writeLine(fd: number, value: unknown): void {
  const bytes = Buffer.from(`${stringify(value)}\n`);
  for (let sent = 0; sent < bytes.length;) sent += writeSync(fd, bytes, sent);
}

/** msdmd sends a line only when one is awaited, so a read never runs into the next. */
export function readLine<Value>(fd: number): Value {
  const chunks: Buffer[] = [];
  do {
    const chunk = Buffer.allocUnsafe(65536);
    const length = readSync(fd, chunk);
    if (length === 0) throw new Error("msdmd has gone");
    chunks.push(chunk.subarray(0, length));
  } while (chunks.at(-1)!.at(-1) !== 0x0a);
  return parse(Buffer.concat(chunks).toString()) as Value;
}
