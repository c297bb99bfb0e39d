// Finds changes to the CI jobs, scripts and hooks that run msdmd, since a job that is disarmed refuses nothing.
import { posix } from "node:path";
import { finding } from "../../audit/finding.js";
import { hashOfValue } from "../../evidence/hash.js";
import type { Finding } from "../../model/graph.js";
import { regexLiteral } from "../../model/regex-literal.js";
import type { ChangesSinceCommit } from "../../project/git/changed-files.js";
import type { Repository } from "../../project/git/repository.js";

const CI_FILE =
  /^\.(?:github|gitea|forgejo)\/(?:workflows|actions)\/|^\.(?:gitlab|circleci|buildkite|woodpecker)\/.*\.ya?ml$|(?:^|\/)(?:[^/]*\.gitlab-ci|\.travis|\.woodpecker|\.drone|(?:azure|bitbucket)-pipelines|\.pre-commit-config|\.?lefthook)\.ya?ml$|(?:^|\/)Jenkinsfile$/;
/** The group is the program that reads the file. */
const TASK_FILE = /(?:^|\/)(?:GNU)?\.?(make|just|task|nox|tox|mise|pyproject)(?:file)?(?:\.\w+)?$/i;
const SCRIPT =
  /(?:^|\/)[a-z][^/.]*$|\.(?:sh|bash|ps1)$|(?:^|\/)\.?(?:ci|scripts|tools)\/.*\.(?:[cm]?[jt]s|py)$/;
const INVOCATION = /\bmsdmd(?:@\S+|\/dist\/cli\.c?js)?["',\s]+(?:gate|audit|run|mutate|status)\b/;
/** The keys that make an entry at the top of a GitLab file a job, and not a setting for all jobs. */
const JOB_KEYS = ["script", "trigger", "extends"];

export async function jobChanges(
  changed: ChangesSinceCommit,
  repository: Repository,
  commit: string,
): Promise<Finding<string>[]> {
  const candidates = changed.paths.filter((path) => CI_FILE.test(path) || isScript(path));
  if (candidates.length === 0) return [];
  const mentioning = repository.spawn(["grep", "-lzIF", "msdmd", commit, "--"]).stdout.toString();
  const callers = mentioning.split("\0").map((name) => name.slice(commit.length + 1));
  const ways = callers.flatMap((path) => waysToRun(path, changed));
  // The change that first sets up a job has none to disarm.
  if (ways.length === 0 && !callers.some((path) => CI_FILE.test(path))) return [];
  const runsIt = new RegExp(["msdmd", ...ways].join("|"));
  const found: Finding<string>[] = [];
  for (const path of candidates) {
    const [was, is] = [
      await partThatRuns(path, changed.before(path), runsIt),
      await partThatRuns(path, changed.now(path), runsIt),
    ];
    // A new script does nothing until a job calls it. A new job could report under the name of the real one.
    if (was === is || (was === undefined && !CI_FILE.test(path))) continue;
    const what =
      is === undefined
        ? "ran msdmd, and does not any more"
        : `runs msdmd, and ${was === undefined ? "did not" : "has changed"}`;
    const file = posix.relative(`/${repository.prefix}`, `/${path}`);
    const advice = "see that a broken promise still stops a merge";
    found.push(finding("job-changed", { id: path, file, line: 1 }, what, advice, hashOfValue(is ?? "")));
  }
  return found;
}

function isScript(path: string): boolean {
  return TASK_FILE.test(path) || SCRIPT.test(path);
}

/** Patterns for the commands by which a job can run msdmd through this file, without naming msdmd. */
function waysToRun(path: string, changed: ChangesSinceCommit): string[] {
  if (posix.basename(path) === "package.json") {
    const scripts = [...(changed.before(path) ?? "").matchAll(/"([^"]+)"\s*:\s*"((?:[^"\\]|\\.)*)"/g)];
    return scripts.flatMap(([, name, command]) =>
      INVOCATION.test(command!) ? `\\b(?:npm|pnpm|yarn|bun)\\b.* ${regexLiteral(name!)}\\b` : [],
    );
  }
  if (!isScript(path) || !INVOCATION.test(withoutComments(changed.before(path) ?? ""))) return [];
  const program = TASK_FILE.exec(path)?.[1]!.toLowerCase();
  return [program ? `\\b${program}\\b` : regexLiteral(path)];
}

/** Undefined where the file does not run msdmd. Other jobs and tasks that share the file are left out. */
async function partThatRuns(path: string, saved = "", runsIt: RegExp): Promise<string | undefined> {
  const text = withoutComments(saved);
  if (!CI_FILE.test(path)) {
    const parts = TASK_FILE.test(path) ? text.split(/\n\s*\n(?=\S)/) : [text];
    const running = parts.filter((part) => INVOCATION.test(part));
    return running.join("\n").replace(/\s*\n/g, "\n").trim() || undefined;
  }
  if (!runsIt.test(text)) return undefined;
  const { parse } = await import("yaml");
  try {
    return JSON.stringify(withoutOtherJobs(parse(saved, { merge: true, logLevel: "error" }), runsIt));
  } catch {
    return text;
  }
}

/** A job stays if it runs msdmd, or if one that stays names it, as under `needs` or `extends`. */
function withoutOtherJobs(document: Record<string, unknown>, runsIt: RegExp): unknown {
  const key = ["jobs", "repos"].find((each) => document[each] instanceof Object);
  const entries = Object.entries((key ? document[key] : document) as Record<string, unknown>);
  const isJob = (value: unknown): boolean => !!key || JOB_KEYS.some((each) => each in Object(value));
  const kept = new Set(entries.filter((entry) => !isJob(entry[1]) || runsIt.test(JSON.stringify(entry))));
  for (const [, value] of kept) {
    if (!isJob(value)) continue;
    const { needs, extends: parents } = Object(value) as Record<string, unknown>;
    const named = JSON.stringify([needs, parents]);
    for (const other of entries) if (named.includes(JSON.stringify(other[0]))) kept.add(other);
  }
  const jobs = entries.filter((entry) => kept.has(entry));
  if (!key) return jobs;
  return { ...document, [key]: Array.isArray(document[key]) ? jobs.map(([, value]) => value) : jobs };
}

function withoutComments(text: string): string {
  return text.replace(/^[ \t]*(?:#(?!!)|\/\/).*\n?/gm, "");
}
