// Mutation's reader for Python. It asks the project's own interpreter, which alone knows the syntax of its version.
import { execFile } from "node:child_process";
import { dirname } from "node:path";
import { fileURLToPath } from "node:url";
import type { Analysis, Assertion, Dialect } from "../../../mutation/analysis.js";

const READER = fileURLToPath(new URL("./child/python/read_source.py", import.meta.url));

export function python(command: string): Dialect {
  /** Isolated, so that nothing of the project's is imported. A string is what went wrong. */
  const ask = <Answer>(question: string, text: string): Promise<Answer | string> =>
    new Promise((resolve) => {
      const child = execFile(
        command,
        ["-I", "-S", "-B", READER, question],
        { maxBuffer: Infinity },
        (error, stdout, stderr) =>
          resolve(error ? stderr.trim().split("\n").at(-1) || error.message : (JSON.parse(stdout) as Answer)),
      );
      child.stdin!.on("error", () => {}).end(text);
    });
  return {
    analyse: (_file, text) => ask<Analysis>("sites", text),
    async assertions(file, text) {
      const answer = await ask<Assertion[]>("assertions", text);
      if (typeof answer === "string") throw new Error(`cannot read the assertions of ${file}: ${answer}`);
      return answer;
    },
    compiles: async (_file, text) => (await ask<boolean>("compiles", text)) !== false,
    // The defaults are bound now, before a check can mock them.
    probeDefinition: (log, tag) =>
      `def __msdmd__(n, seen=set(), posix=__import__("posix")):\n` +
      `    if n not in seen:\n` +
      `        seen.add(n)\n` +
      `        log = posix.open(${JSON.stringify(log)}, posix.O_WRONLY | posix.O_APPEND)\n` +
      `        posix.write(log, b"${tag} %d\\n" % n)\n` +
      `        posix.close(log)\n` +
      `__msdmd__(0)\n`,
    forcedFailure: 'raise RuntimeError("msdmd forced this failure")\n',
    comment: "#",
  };
}

/** The project's own folders that an editable install puts in the interpreter's way, where the copy's must come first. */
export async function editableFolders(command: string, root: string): Promise<string[]> {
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
