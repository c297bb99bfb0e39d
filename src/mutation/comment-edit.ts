// Other text with the same behaviour, which shows up a check that looks at a file's text and not at what it does.
import { languageOf, markerOf } from "../languages/index.js";
import { insertion, type SourceEdit } from "../languages/mutating.js";
import { extensionOf } from "../model/paths/extension.js";

const HASH_COMMENTS = /^(?:ya?ml|toml|ini|cfg|conf|env|properties)$/;

/** A comment at the end of the text, which holds these lines. There is none in a format where it could be data. */
export function commentFor(file: string, text: string, lines: string[] = []): SourceEdit[] {
  const extension = extensionOf(file);
  const marker = markerOf(file) ?? (HASH_COMMENTS.test(extension) ? "#" : undefined);
  // JSON has no comments, and allows space after its last value.
  if (marker === undefined)
    return extension.startsWith("json") ? [insertion(text.trimEnd().length, " ")] : [];
  const comment = [`${marker} msdmd\n`, ...lines.map((line) => `${marker} msdmd ${line} msdmd\n`)].join("");
  const rules = languageOf(file)?.reading;
  if (rules?.linesOfCode) {
    // A component's markup would show the comment, and a closing tag inside it would end the script.
    const end = rules.linesOfCode(text)?.end;
    return end === undefined ? [] : [insertion(end, comment.replace(/<\/(?=script)/gi, "<\\/"))];
  }
  return [insertion(text.length, text.endsWith("\n") ? comment : `\n${comment}`)];
}
