// A PASS that leaves something out, such as cases that were skipped. Every format for CI shows its note.
import type { Item } from "./digest.js";

export function isNotedPass({ verdict, place, message }: Item): boolean {
  return verdict === "passes" && place !== undefined && message.some(Boolean);
}
