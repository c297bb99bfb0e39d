// Mutation's reader for Python. It asks the project's own interpreter, which alone knows the syntax of its version.
import { execFile } from "node:child_process";
import { setImmediate } from "node:timers/promises";
import { fileURLToPath } from "node:url";
import { pythonCommand } from "../host.js";
import type { Config } from "../../../model/config.js";
import type { MutantAnalysis, MutantReader } from "../../mutating.js";

export const READER = fileURLToPath(new URL("./child/python/read_source.py", import.meta.url));
const PROBES = fileURLToPath(new URL("./child/python/probes.py", import.meta.url));

export function openReader(root: string, config: Config): MutantReader {
  const command = pythonCommand(root, config);
  const [analyse, compiles] = [asker<MutantAnalysis>(command, "sites"), asker<boolean>(command, "compiles")];
  return {
    analyse: (_file, text) => analyse(text),
    compiles: async (_file, text) => (await compiles(text)) !== false,
    probeDefinition: (log, tag, watchedFolder) =>
      `__msdmd__ = __import__("runpy").run_path(${JSON.stringify(PROBES)})["define"](${JSON.stringify(log)}, ${tag}, ${JSON.stringify(watchedFolder) ?? "None"}); __msdmd__(0)\n`,
    forcedFailure: 'raise RuntimeError("msdmd forced this failure")\n',
  };
}

/** One process answers for all the texts that are asked about together. A string is what went wrong. */
function asker<Answer>(command: string, question: string): (text: string) => Promise<Answer | string> {
  let batch: { texts: string[]; answers: Promise<(Answer | string)[]> } | undefined;
  const ask = (texts: string[]): Promise<(Answer | string)[]> =>
    new Promise((resolve) => {
      batch = undefined;
      // Isolated, so that nothing of the project's is imported.
      const args = ["-I", "-S", "-B", READER, question];
      const child = execFile(command, args, { maxBuffer: Infinity }, (error, stdout, stderr) => {
        const fault = error && (stderr.trim().split("\n").at(-1) || error.message);
        resolve(fault ? texts.map(() => fault) : (JSON.parse(stdout) as Answer[]));
      });
      child.stdin!.on("error", () => {}).end(JSON.stringify(texts));
    });
  return async (text) => {
    if (!batch) {
      const texts: string[] = [];
      batch = { texts, answers: setImmediate(texts).then(ask) };
    }
    const at = batch.texts.push(text) - 1;
    return (await batch.answers)[at]!;
  };
}
