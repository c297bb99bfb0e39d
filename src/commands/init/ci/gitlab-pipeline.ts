// Reads a project's GitLab configuration, to put msdmd's job into the pipelines that gate its merges today.
import { posix } from "node:path";
import { parseAllDocuments } from "yaml";
import { matcher } from "../../../project/roles.js";
import { linesOf } from "../step.js";

export interface Pipeline {
  /** Undefined for `test`, in which a job is unless it names another. A stage that is not listed is an error. */
  stage: string | undefined;
  /**
   * The project's jobs make merge request pipelines, and no `workflow` brings a job without rules into them. Anywhere
   * else such rules would make a pipeline of msdmd's job alone, which would then be the one that gates the merge.
   */
  needsRules: boolean;
  /** A file that is not in the repository may make merge request pipelines that lack the job. */
  mayMissRequests: boolean;
}

type PipelineFile = Record<string, unknown>;

interface JobRule {
  if?: unknown;
  when?: unknown;
}

/** GitLab has this stage, and `.post`, in every pipeline. */
const ALWAYS_THERE = ".pre";
const HOLDS_FOR_REQUESTS =
  /==\s*["']merge_request_event|=~.*merge_request|\$\{?CI_MERGE_REQUEST_\w+\}?\s*(?:$|[&|)]|=[=~]\s*["'/$])|CI_PIPELINE_SOURCE\}?\s*!=\s*["'](?!merge_request)/;

/** `tracked` lists the repository's files. */
export function pipelineOf(top: string, tracked: string[]): Pipeline {
  const files = filesOf(".gitlab-ci.yml", top, tracked, new Set());
  const known = files.filter((file) => file !== "unknown");
  const hasWorkflow = known.some(({ workflow }) => (workflow as PipelineFile | undefined)?.["rules"]);
  const needsRules = !hasWorkflow && known.flatMap(Object.values).some(runsForRequests);
  return {
    stage: stageOf(files),
    needsRules,
    mayMissRequests: !hasWorkflow && !needsRules && known.length < files.length,
  };
}

/** A file's own settings count before those of the files that it includes, and of those the last counts. */
function filesOf(
  file: string,
  top: string,
  tracked: string[],
  seen: Set<string>,
): (PipelineFile | "unknown")[] {
  if (seen.has(file)) return [];
  seen.add(file);
  const text = linesOf(`${top}/${file}`)?.join("\n") ?? "";
  // A header with `spec` may stand before the pipeline, as a document of its own.
  const document = parseAllDocuments(text, { logLevel: "silent", merge: true, uniqueKeys: false }).at(-1);
  if (document?.errors.length) return ["unknown"];
  const settings = (document?.toJS({ maxAliasCount: -1 }) ?? {}) as PipelineFile;
  const included = [settings["include"] ?? []]
    .flat()
    .reverse()
    .flatMap((each) => {
      const local = typeof each === "string" ? each : (each as PipelineFile | null)?.["local"];
      if (typeof local !== "string" || /^https?:|\$/.test(local)) return "unknown" as const;
      const path = posix.normalize(`/${local}`).slice(1);
      // To GitLab, two stars match across folders wherever they stand.
      const paths = path.includes("*")
        ? tracked.filter(matcher([path, path.replace(/\*\*(?!\/)/, "**/*")]))
        : [path];
      return paths.reverse().flatMap((one) => filesOf(one, top, tracked, seen));
    });
  return [settings, ...included];
}

function stageOf(files: (PipelineFile | "unknown")[]): string | undefined {
  const file = files.find((each) => each === "unknown" || each["stages"]);
  if (file === undefined) return undefined;
  const stages: unknown[] = file === "unknown" ? [] : [file["stages"]].flat(Infinity);
  if (!stages.every((name) => typeof name === "string" && !/^\.(?!pre$|post$)|\$/.test(name)))
    return ALWAYS_THERE;
  if (stages.includes("test")) return undefined;
  const own = (stages as string[]).filter((stage) => !stage.startsWith("."));
  return own.find((stage) => /test|verif|check|valid|qa|quality|lint/i.test(stage)) ?? own[0] ?? ALWAYS_THERE;
}

/** The first rule that holds decides, and one without a condition always holds. A `!reference` reads as a list of names. */
function runsForRequests(job: unknown): boolean {
  const { rules, only } = (job ?? {}) as PipelineFile;
  if (!Array.isArray(rules)) return /\bmerge_requests\b/.test(JSON.stringify(only ?? ""));
  const deciding = (rules.flat() as (JobRule | null)[]).find(
    (rule) => typeof rule === "object" && (typeof rule?.if !== "string" || HOLDS_FOR_REQUESTS.test(rule.if)),
  );
  return !!deciding && deciding.when !== "never";
}
