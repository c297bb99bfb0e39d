// What a change to msdmd.json lowers, key by key.
import { isDeepStrictEqual } from "node:util";
import { type Differences, noDifferences } from "../../audit/against/differences.js";
import { firstOf } from "../../audit/against/hidden.js";
import { finding } from "../../audit/finding.js";
import { ignoredBy, ignoredForUnwatched } from "../../evidence/inputs/ignored.js";
import type { Config, Isolation } from "../../model/config.js";
import { requirementsOf } from "../../model/declaration.js";
import { sourceFiles } from "../../project/roles.js";
import { CONFIG_FILE } from "../../project/root.js";
import { readSettingsFile } from "../../project/settings-file.js";
import type { Project } from "../reading/project.js";

interface SettingChange {
  verdict: "refused" | "listed";
  kind: string;
  /** The key's path, which is also what a waiver names. */
  id: string;
  what: string;
  remedy: string;
}

/** `now` is the whole project, since what a glob or a capability does depends on today's files. */
type Rule = (before: Config, now: Project) => SettingChange | SettingChange[] | false;

const MOST_ISOLATED_FIRST: Isolation[] = ["check", "file", "session"];
const UNDO = "undo that change";

/** The type makes a key that is added to the configuration need a rule here. Hidden tests are found elsewhere. */
const RULES: Record<keyof Config, Rule> = {
  include: unreadModules("include"),
  exclude: unreadModules("exclude"),
  tests: unreadModules("tests"),
  harness: unreadModules("harness"),
  undeclared: ({ undeclared: was }, { config: { undeclared: is } }) =>
    was !== is &&
    (was === "all" || is === "none") &&
    changed("undeclared", was, is, "fewer tests need a CHECKS entry"),
  python: ({ python: was }, { config: { python: is } }) =>
    was !== is && changed("python", was, is, "checks run under another interpreter"),
  pythonPath: ({ pythonPath: was }, { config: { pythonPath: is } }) =>
    !isDeepStrictEqual(was, is) && changed("pythonPath", was, is, "checks may import other code"),
  timeout: ({ timeout: was }, { config: { timeout: is } }) =>
    is > was && changed("timeout", was, is, "slower code passes its checks"),
  isolation: ({ isolation: was }, { config: { isolation: is } }) =>
    MOST_ISOLATED_FIRST.indexOf(is) > MOST_ISOLATED_FIRST.indexOf(was) &&
    changed("isolation", was, is, "more checks share a process"),
  capabilities: ({ capabilities: was }, { config: { capabilities: is }, graph }) =>
    [...new Set(graph.checks.flatMap(requirementsOf))]
      .filter((name) => !isDeepStrictEqual(was[name], is[name]))
      .map((name) =>
        changed(`capabilities.${name}`, was[name], is[name], "checks that require it run on other machines"),
      ),
  waivers: ({ waivers: was }, { config: { waivers: is } }) =>
    (["skipped", "mutants", "changes"] as const).flatMap((list) =>
      Object.entries(is[list])
        .filter(([key, reason]) => was[list][key] !== reason)
        .map(([key, reason]) =>
          listed("waiver-added", `waivers.${list}.${key}`, "is added, or has another reason", reason),
        ),
    ),
  mutation: mutationChanges,
  inputs: ignoredFiles,
};

export function settingDifferences(before: Config, now: Project): Differences {
  const found = noDifferences();
  const lines = readSettingsFile(now.tree, CONFIG_FILE)?.split(/\r\n?|\n/) ?? [];
  for (const { verdict, kind, id, what, remedy } of Object.values(RULES).flatMap(
    (rule) => rule(before, now) || [],
  )) {
    const line =
      id.split(".").reduce(
        (from, key) =>
          Math.max(
            from,
            lines.findIndex((text, at) => at >= from && text.includes(`"${key}"`)),
          ),
        0,
      ) + 1;
    found[verdict].push(finding(kind, { id, file: CONFIG_FILE, line }, what, remedy));
  }
  return found;
}

/** A module that is not read as source is neither asked for contracts nor mutated. */
function unreadModules(key: "include" | "exclude" | "tests" | "harness"): Rule {
  return (before, { config, tree }) => {
    if (isDeepStrictEqual(before[key], config[key])) return false;
    const modulesUnder = (each: Config): string[] =>
      sourceFiles(tree.paths, each).flatMap(({ file, role }) => (role === "source" ? file : []));
    const kept = new Set(modulesUnder(config));
    const lost = modulesUnder({ ...config, [key]: before[key] }).filter((file) => !kept.has(file));
    return (
      lost.length > 0 &&
      listed("setting-changed", key, `takes ${firstOf(lost)} out of the source`, "no promise is asked of it")
    );
  };
}

function mutationChanges({ mutation: was }: Config, { config: { mutation: is } }: Project): SettingChange[] {
  const lowered: SettingChange = {
    ...changed("mutation.minScore", was.minScore, is.minScore, UNDO),
    verdict: "refused",
    kind: "min-score-lowered",
  };
  return [
    ...((is.minScore ?? 0) < (was.minScore ?? 0) ? [lowered] : []),
    ...(was.build === is.build
      ? []
      : [changed("mutation.build", was.build, is.build, "it decides what code a broken copy runs")]),
  ];
}

function ignoredFiles(before: Config, { config, tree }: Project): SettingChange | false {
  const [was, is] = [before.inputs.ignore, config.inputs.ignore];
  if (isDeepStrictEqual(was, is)) return false;
  const newlyIgnored = (ruleOf: typeof ignoredBy): string[] => {
    const [wasIgnored, isIgnored] = [ruleOf(before), ruleOf(config)];
    return tree.paths.filter((path) => isIgnored(path) && !wasIgnored(path));
  };
  const widened = (files: string[], remedy: string): SettingChange =>
    listed(
      "inputs-widened",
      "inputs.ignore",
      `is widened to ${firstOf(files)}, whose changes make no result stale`,
      remedy,
    );
  const files = newlyIgnored(ignoredBy);
  if (files.length > 0) return { ...widened(files, UNDO), verdict: "refused" };
  const unwatched = newlyIgnored(ignoredForUnwatched);
  if (unwatched.length > 0) return widened(unwatched, "this concerns the checks that start a subprocess");
  const isWider = is?.some((glob) => !glob.startsWith("!") && !was?.includes(glob)) ?? true;
  return (
    isWider && changed("inputs.ignore", was, is, "it ignores no more of today's files, but may of later ones")
  );
}

function changed(id: string, was: unknown, is: unknown, remedy: string): SettingChange {
  const shown = (value: unknown): string => JSON.stringify(value) ?? "not set";
  return listed("setting-changed", id, `is ${shown(is)}, and was ${shown(was)}`, remedy);
}

function listed(kind: string, id: string, what: string, remedy: string): SettingChange {
  return { verdict: "listed", kind, id, what, remedy };
}
