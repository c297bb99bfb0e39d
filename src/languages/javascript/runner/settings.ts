// Takes a runner's flags and variables from the package's script that runs a test file.
import { join } from "node:path";
import type { RunContext } from "../../../executor/job.js";
import { spawnProcess } from "../../../executor/process/spawn.js";
import { groupBy } from "../../../model/lists/group-by.js";
import { nodeCommandOf } from "../runtime/node-command.js";
import { parseArguments, runnerCommandsIn } from "../runtime/test-script.js";
import type { Installation, RunnerPackage } from "./installation.js";

/** How a runner's command is typed, as its framework's folder describes it. */
export interface RunnerCommand {
  package: RunnerPackage;
  /** The command's file, in the package. */
  script: string;
  canOverlay: boolean;
  /** Matches the flags of a script that can change a verdict. The others pick tests, report or watch. */
  keptFlags: RegExp;
  /** Matches the kept flags whose value may be the next word. */
  takesValue: RegExp;
  longNames: Record<string, string>;
  /** Runs tests once, and writes no report, snapshot or cache in the project. */
  runArguments(installation: Installation, context: RunContext): string[];
  fileArguments(files: string[]): string[];
  /** Prints the absolute paths of the configuration's test files, in JSON. */
  listArguments: string[];
}

export interface ScriptSettings {
  env: Record<string, string>;
  nodeFlags: string[];
  flags: string[];
}

/** These flags decide which files are tests. */
const FINDS_FILES = /^--(?:config|root|rootDir|dir|workspace)=/;
const LISTING_MS = 60_000;

const listings = new WeakMap<RunContext, Map<string, Promise<string>>>();

/** Where scripts name different configurations, the first that holds the file runs it. `file` is absolute. */
export async function settingsFor(
  command: RunnerCommand,
  installation: Installation,
  file: string,
  context: RunContext,
): Promise<ScriptSettings> {
  const all = runnerCommandsIn(installation.cwd, installation.name).map(({ node, args }) => {
    const { env, flags: nodeFlags } = nodeCommandOf(node);
    const { flags } = parseArguments(args, command.takesValue, command.longNames);
    return { env, nodeFlags, flags: flags.filter((flag) => command.keptFlags.test(flag)) };
  });
  const byConfiguration = groupBy(all, ({ flags }) => flags.filter((flag) => FINDS_FILES.test(flag)).join());
  const candidates = [...byConfiguration.values()].map(([first]) => first!);
  for (const settings of candidates.length > 1 ? candidates : []) {
    const known = listings.get(context) ?? listings.set(context, new Map()).get(context)!;
    const key = JSON.stringify([installation, settings]);
    if (!known.has(key)) known.set(key, listFiles(command, installation, settings, context));
    if ((await known.get(key)!).includes(JSON.stringify(file))) return settings;
  }
  return candidates[0] ?? { env: {}, nodeFlags: [], flags: [] };
}

async function listFiles(
  { script, listArguments }: RunnerCommand,
  { cwd, folder }: Installation,
  { env, nodeFlags, flags }: ScriptSettings,
  context: RunContext,
): Promise<string> {
  const args = [...nodeFlags, join(folder, script), ...listArguments, ...flags];
  const launch = { command: process.execPath, args, cwd, env: { ...context.env, ...env } };
  const listing = spawnProcess(launch, context.groups);
  const timer = setTimeout(listing.kill, LISTING_MS);
  await listing.ended;
  clearTimeout(timer);
  return listing.output();
}
