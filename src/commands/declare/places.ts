// Chooses where a new contract and its check go in their files.
import { checksIn } from "../../audit/file-checks.js";
import type { ResolvedCheck } from "../../session/editing/claims.js";
import { editableText } from "../../session/editing/files.js";
import { definitionNamedIn, topLevelAround } from "../../session/editing/near.js";
import type { Project } from "../../session/reading/project.js";

/** The lines of the statements above which new blocks go. Without one, a block goes to the top of its file. */
export interface BlockLines {
  contract?: number | undefined;
  check?: number | undefined;
}

/** The check goes above its test, and the contract above the definition that the test, or else its own `words`, name. */
export function placesNear(
  { tree, sources }: Project,
  words: string[],
  contractFile: string | undefined,
  { file, call }: ResolvedCheck,
): BlockLines {
  const { text } = editableText(tree, file);
  const found = checksIn(sources.find((each) => each.file === file)!).resolver.resolve(call);
  const line = "covers" in found ? found.covers[0]?.of.line : undefined;
  const [first = "", ...rest] = line === undefined ? [] : text.split("\n").slice(line - 1);
  const end = rest.findIndex((each) => /^\s*\w/.test(each) && each.search(/\S/) <= first.search(/\S/));
  const body = rest.slice(0, end < 0 ? undefined : end);
  // What a test asserts on is named in its assertions, and what it only sets up comes before them.
  const asserted = body.filter((each) => /assert|expect/.test(each));
  const mentions = [...asserted, ...body.toReversed(), first, ...words];
  return {
    check: line && topLevelAround(file, text, line),
    contract:
      contractFile === undefined
        ? undefined
        : definitionNamedIn(contractFile, editableText(tree, contractFile).text, mentions),
  };
}
