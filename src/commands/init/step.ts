// The things that init can do to a file. None of them takes a line away.
import { existsSync, readFileSync } from "node:fs";
import type { InitStep } from "./report.js";
import { normalise } from "../../parser/lines.js";
import { decode } from "../../project/decode.js";
import { insertLines } from "../../project/encode.js";
import type { FileToSave } from "../../project/writing/lock.js";

export type Step = Pick<InitStep, "note" | "lines"> &
  (({ action: "create" | "extend" } & FileToSave) | { action: "keep" | "manual"; path: string });

export function create(path: string, note: string, lines: string[], executable = false): Step {
  return { action: "create", path, note, lines, content: `${lines.join("\n")}\n`, executable };
}

/** `after` counts the lines that stay above the new ones. */
export function extend(path: string, note: string, after: number, lines: string[]): Step {
  const content = insertLines(readFileSync(path), after, lines);
  return content ? { action: "extend", path, note, lines, content } : manual(path, "add this", lines);
}

export function keep(path: string, note: string): Step {
  return { action: "keep", path, note, lines: [] };
}

export function manual(path: string, note: string, lines: string[] = []): Step {
  return { action: "manual", path, note, lines };
}

export function linesOf(path: string): string[] | undefined {
  if (!existsSync(path)) return undefined;
  const text = normalise(decode(readFileSync(path)).text);
  return text === "" ? [] : text.replace(/\n$/, "").split("\n");
}
