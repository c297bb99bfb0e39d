// Picks a stage that the project's GitLab pipeline has, since a job in any other makes the whole pipeline invalid.
import { posix } from "node:path";
import { parseAllDocuments } from "yaml";
import { matcher } from "../../../project/roles.js";
import { linesOf } from "../step.js";

/** GitLab has this stage, and `.post`, in every pipeline. */
const ALWAYS_THERE = ".pre";

/** Undefined for `test`, in which a job is unless it names another. `tracked` lists the repository's files. */
export function stageFor(top: string, tracked: string[]): string | undefined {
  const stages = stagesIn(".gitlab-ci.yml", top, tracked, new Set());
  if (stages === "unknown") return ALWAYS_THERE;
  if (stages === undefined || stages.includes("test")) return undefined;
  const own = stages.filter((stage) => !stage.startsWith("."));
  return own.find((stage) => /test|verif|check|valid|qa|quality|lint/i.test(stage)) ?? own[0] ?? ALWAYS_THERE;
}

/** A file's own `stages` count before those of the files that it includes, and of those the last counts. */
function stagesIn(
  file: string,
  top: string,
  tracked: string[],
  seen: Set<string>,
): string[] | "unknown" | undefined {
  if (seen.has(file)) return undefined;
  seen.add(file);
  const text = linesOf(`${top}/${file}`)?.join("\n") ?? "";
  // A header with `spec` may stand before the pipeline, as a document of its own.
  const document = parseAllDocuments(text, { logLevel: "silent", merge: true, uniqueKeys: false }).at(-1);
  if (document?.errors.length) return "unknown";
  const { stages, include = [] } = (document?.toJS({ maxAliasCount: -1 }) ?? {}) as {
    stages?: unknown;
    include?: unknown;
  };
  if (stages) {
    const names: unknown[] = [stages].flat(Infinity);
    return names.every((name) => typeof name === "string" && !/^\.(?!pre$|post$)|\$/.test(name))
      ? (names as string[])
      : "unknown";
  }
  for (const each of [include ?? []].flat().reverse()) {
    const local = typeof each === "string" ? each : (each as { local?: unknown } | null)?.local;
    if (typeof local !== "string" || /^https?:|\$/.test(local)) return "unknown";
    const path = posix.normalize(`/${local}`).slice(1);
    // To GitLab, two stars match across folders wherever they stand.
    const files = path.includes("*")
      ? tracked.filter(matcher([path, path.replace(/\*\*(?!\/)/, "**/*")]))
      : [path];
    for (const included of files.reverse()) {
      const found = stagesIn(included, top, tracked, seen);
      if (found) return found;
    }
  }
  return undefined;
}
