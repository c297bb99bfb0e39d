// Reads msdmd.json or the baseline as text. One that is there and cannot be read is never taken for absent.
import { UsageError } from "../model/usage-error.js";
import { decode, NOT_TEXT } from "./decode.js";
import type { Tree } from "./tree.js";

export function readSettingsFile(tree: Tree, file: string): string | undefined {
  const content = tree.read(file);
  const refusal = (cause: string): UsageError => new UsageError(`cannot read ${file}: ${cause}`);
  if (content.type === "absent" && !content.isLink) return undefined;
  if (content.type === "absent")
    throw refusal("it is a link that leads to no file in the project; put the file itself there");
  if (content.type === "oversized") throw refusal("it is over the limit of 16 MiB");
  if (content.type === "unreadable") throw refusal(content.cause);
  const { text, flaw } = decode(content.bytes);
  const cause = text.includes("\0") ? NOT_TEXT : flaw;
  if (cause) throw new UsageError(`${file} ${cause}; save it as UTF-8`);
  return text;
}
