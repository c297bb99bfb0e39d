// Reads and writes the versioned JSON files that pretense keeps.
import { mkdirSync, readFileSync, renameSync, writeFileSync } from "node:fs";
import { dirname } from "node:path";
import { ModelError } from "../errors.js";

/** Through a rename, so that a process killed at its deadline leaves no half of a file. */
export function writeWhole(file: string, text: string): void {
  mkdirSync(dirname(file), { recursive: true });
  const draft = `${file}.${process.pid}.tmp`;
  writeFileSync(draft, text);
  renameSync(draft, file);
}

/** One entry of the list on each line, which is how people and diffs read a trace. */
export function formatStored(head: object, listName: string, list: readonly unknown[]): string {
  const fields = Object.entries({ schemaVersion: 1, ...head }).map(
    ([key, value]) => `  "${key}": ${JSON.stringify(value)},\n`,
  );
  const entries = list.map((entry) => `\n    ${JSON.stringify(entry)}`);
  return `{\n${fields.join("")}  "${listName}": [${entries.join(",")}\n  ]\n}\n`;
}

/** `interpret` may throw on whatever it does not expect. */
export function readStored<Stored, T>(
  file: string,
  what: string,
  interpret: (stored: Stored) => T,
  versions: readonly unknown[] = [1],
): T {
  try {
    const stored = JSON.parse(textOf(readFileSync(file))) as Stored & { schemaVersion?: unknown };
    if (!versions.includes(stored.schemaVersion))
      throw new Error(
        `its schemaVersion is ${JSON.stringify(stored.schemaVersion)}, not ${versions.join(" or ")}`,
      );
    return interpret(stored);
  } catch (cause) {
    throw new ModelError(
      `cannot read the ${what} ${file}: ${(cause as Error).message}; restore or delete it`,
      { cause },
    );
  }
}

/** An editor on Windows may have saved it again. Bytes that are no Unicode must not become other arguments. */
function textOf(bytes: Buffer): string {
  const encoding = { fffe: "utf-16le", feff: "utf-16be" }[bytes.toString("hex", 0, 2)] ?? "utf-8";
  return new TextDecoder(encoding, { fatal: true }).decode(bytes);
}
