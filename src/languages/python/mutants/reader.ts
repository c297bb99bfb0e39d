// Mutation's reader for Python. It asks the project's own interpreter, which alone knows the syntax of its version.
import { execFile } from "node:child_process";
import { setImmediate } from "node:timers/promises";
import { fileURLToPath } from "node:url";
import { pythonCommand } from "../host.js";
import type { Config } from "../../../model/config.js";
import type { MutantAnalysis, MutantReader } from "../../mutating.js";

export const READER = fileURLToPath(new URL("./child/python/read_source.py", import.meta.url));

export function openReader(root: string, config: Config): MutantReader {
  const command = pythonCommand(root, config);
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
  let batch: { texts: string[]; answers: Promise<boolean[] | string> } | undefined;
  /** One process answers for all the texts that are asked about together. */
  async function compiles(text: string): Promise<boolean> {
    if (!batch) {
      const texts: string[] = [];
      const answers = setImmediate().then(() => {
        batch = undefined;
        return ask<boolean[]>("compiles", JSON.stringify(texts));
      });
      batch = { texts, answers };
    }
    const at = batch.texts.push(text) - 1;
    return (await batch.answers)[at] !== false;
  }
  return {
    analyse: (_file, text) => ask<MutantAnalysis>("sites", text),
    compiles: (_file, text) => compiles(text),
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
  };
}
