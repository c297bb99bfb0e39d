// Lists and parses the falsifier files of a tree: the working tree, git's index or a commit.
import { decode } from "../../project/decode.js";
import type { Content, Tree } from "../../project/tree.js";
import type { FalsifierFault, FalsifierFile } from "./falsifier-file.js";
import { contractOfFile, FALSIFIERS_FOLDER, falsifierFilesIn } from "./names.js";

export type { FalsifierFault, FalsifierFile };

/** `remembered` gives what a cache knows of a file with exactly this text. */
export async function readFalsifierFiles(
  tree: Tree,
  remembered: (file: string, text: string) => FalsifierFile | undefined = () => undefined,
): Promise<FalsifierFile[]> {
  const paths = falsifierFilesIn(tree.paths);
  if (paths.length > 0) tree.prefetch?.(paths);
  const files: FalsifierFile[] = [];
  for (const file of paths) {
    const [content, contract] = [tree.read(file), contractOfFile(file)];
    if (content.type === "absent" && !content.isLink) continue;
    if (contract === undefined || content.type !== "bytes") {
      const named = contract ?? file.replace(/^.*\/|\.\w+$/g, "");
      files.push({ file, contract: named, falsifiers: [], fault: { line: 1, ...whyUnread(content) } });
      continue;
    }
    const { text } = decode(content.bytes);
    files.push(remembered(file, text) ?? (await import("./parse.js")).parseFalsifiers(file, contract, text));
  }
  return files;
}

function whyUnread(content: Content): Omit<FalsifierFault, "line"> {
  switch (content.type) {
    case "bytes":
      return {
        message: "is not read under this name",
        remedy: `name it ${FALSIFIERS_FOLDER}/CONTRACT_ID.yaml`,
      };
    case "oversized":
      return {
        message: "is over the limit of 16 MiB",
        remedy: "keep each edit to the few lines that it changes",
      };
    case "absent":
      return {
        message: "is a link that leads to no file in the project",
        remedy: "put the file itself there",
      };
    case "unreadable":
      return { message: `cannot be read: ${content.cause}`, remedy: "make it readable" };
  }
}
