// Makes Python checks in a scratch copy import the copy's modules.
import { execFile } from "node:child_process";
import { dirname } from "node:path";
import { pythonCommand } from "../host.js";
import type { Config } from "../../../model/config.js";
import type { Redirection } from "../../mutating.js";
import { READER } from "./reader.js";

export async function openRedirection(root: string, config: Config): Promise<Redirection> {
  const python = pythonCommand(root, config);
  const folders = await editableFolders(python);
  return (inCopy) => ({
    python: inCopy(python),
    pythonPath: [...config.pythonPath, ...folders.filter((folder) => inCopy(folder) !== folder)].map(inCopy),
  });
}

/** An environment outside the repository is not copied, so the copy's folders must come before those that it names. */
async function editableFolders(command: string): Promise<string[]> {
  const path = await new Promise<string[]>((resolve) =>
    execFile(command, ["-B", READER, "search-path"], (error, stdout) =>
      resolve(error ? [] : (JSON.parse(stdout.trim().split("\n").at(-1)!) as string[])),
    ),
  );
  const isInstalled = (folder: string): boolean =>
    /\/(?:site-packages|lib\/python[\d.]+t?)\b/.test(folder) || folder === dirname(READER);
  return [...new Set(path.filter((folder) => !isInstalled(folder)))];
}
