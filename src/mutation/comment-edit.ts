// Other text with the same behaviour: the control that shows up a check which fails at any edit.
import { markerOf } from "../languages/index.js";
import { insertion } from "../languages/mutating.js";
import { extensionOf } from "../model/paths/extension.js";
import { replaceRanges } from "../project/encode.js";
import { applyEdits, type EditedFile } from "./text-edits.js";

const HASH_COMMENTS = /^(?:ya?ml|toml|ini|cfg|conf|env|properties)$/;

/** Undefined for a format in which any added text could be data. `text` is what the bytes say, with \n line ends. */
export function withComment(
  file: string,
  { bytes, text }: { bytes: Buffer; text: string },
): EditedFile | undefined {
  const extension = extensionOf(file);
  const marker = markerOf(file) ?? (HASH_COMMENTS.test(extension) ? "#" : undefined);
  if (marker === undefined && !extension.startsWith("json")) return undefined;
  const lineBreak = text.endsWith("\n") ? "" : "\n";
  // JSON has no comments, and allows space after its last value.
  const added =
    marker === undefined
      ? insertion(text.trimEnd().length, " ")
      : insertion(text.length, `${lineBreak}${marker} msdmd\n`);
  const edited = replaceRanges(bytes, [added]);
  return edited && { file, text: applyEdits(text, [added]), bytes: () => edited };
}
