// Audits texts in this process, straight from src/, so that `msdmd mutate` can reach the audit's code.
import { reconcile } from "../../src/audit/reconcile.js";
import type { Config } from "../../src/model/config.js";
import type { SourceFacts } from "../../src/model/source.js";
import { readFacts } from "../../src/parser/facts.js";
import type { Tree } from "../../src/project/tree.js";
import { readSources } from "../../src/session/reading/sources.js";

/** Each file is read alone, and its first folder gives its role. */
export async function graphOf(files: Record<string, string>, undeclared: Config["undeclared"] = "all") {
  const roleOf = (file: string) =>
    file.startsWith("harness/") ? "harness" : file.startsWith("tests/") ? "test" : "source";
  const sources = await Promise.all(
    Object.entries(files).map(([file, text]) => readFacts(file, roleOf(file), text)),
  );
  return reconcile(sources, { undeclared });
}

/** The files are read as a project's are: by their names, their runners' settings and their imports. */
export function sourcesOf(files: Record<string, string>, cache?: ReturnType<typeof memoryCache>) {
  const tree: Tree = {
    root: "/project",
    paths: Object.keys(files).sort(),
    stamp: (path) => files[path],
    read: (path) =>
      path in files ? { type: "bytes", bytes: Buffer.from(files[path]!) } : { type: "absent" },
  };
  return readSources(tree, { exclude: [], harness: [], pythonPath: [] } as unknown as Config, cache);
}

export async function projectGraphOf(files: Record<string, string>, cache?: ReturnType<typeof memoryCache>) {
  return reconcile(await sourcesOf(files, cache), { undeclared: "all" });
}

export function memoryCache() {
  const entries = new Map<string, [string, SourceFacts]>();
  return {
    get(file: string, role: string, stamp: string) {
      const [known, facts] = entries.get(file) ?? [];
      return known === stamp && facts?.role === role ? facts : undefined;
    },
    set: (stamp: string, facts: SourceFacts) => void entries.set(facts.file, [stamp, facts]),
    save() {},
  };
}

export function brief(findings: { kind: string; id: string; line: number }[]) {
  return findings.map(({ kind, id, line }) => `${kind} ${id}:${line}`);
}
