// Makes Python checks in a scratch copy import the copy's modules.
import { execFile } from "node:child_process";
import { dirname } from "node:path";
import { pythonCommand } from "../host.js";
import type { Config } from "../../../model/config.js";
import type { Redirection } from "../../mutating.js";
import { READER } from "./reader.js";

export async function openRedirection(root: string, config: Config): Promise<Redirection> {
  const python = pythonCommand(root, config);
  const folders = [...config.pythonPath, ...(await editableFolders(python, root))];
  return (inCopy) => ({
    config: { python, pythonPath: folders.map(inCopy) },
    // Two edits of one size, made in one second, would share a .pyc file.
    env: { PYTHONDONTWRITEBYTECODE: "1" },
    searchPaths: ["PYTHONPATH"],
  });
}

/** The project's own folders that an editable install puts in the interpreter's way, where the copy's must come first. */
async function editableFolders(command: string, root: string): Promise<string[]> {
  const path = await new Promise<string[]>((resolve) =>
    execFile(command, ["-B", READER, "search-path"], (error, stdout) =>
      resolve(error ? [] : (JSON.parse(stdout.trim().split("\n").at(-1)!) as string[])),
    ),
  );
  const isOwn = (folder: string): boolean =>
    folder.startsWith(`${root}/`) &&
    !/\/(?:site-packages|node_modules|lib\/python[\d.]+)\b/.test(folder.slice(root.length)) &&
    folder !== dirname(READER);
  return [...new Set(path.filter(isOwn))];
}
