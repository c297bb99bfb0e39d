// Reads the commands of a package's test script, without running it.
import { basename, join, relative } from "node:path";
import picomatch from "picomatch";
import { manifestIn, packagesAbove } from "./packages.js";

export interface ScriptCommand {
  cwd: string;
  /** The variables that the command sets. */
  env: Record<string, string>;
  /** The name of the program, without its folder or extension. */
  program: string;
  args: string[];
}

export interface ScriptArguments {
  /** Each with its value, as `--name=value`. */
  flags: string[];
  operands: string[];
}

const WORD = /&&|\|\||[;|&]|(?:"(?:[^"\\]|\\.)*"|'[^']*'|\\.|[^\s;|&"'\\])+/g;
const SEPARATOR = /^(?:&&|\|\||[;|&])$/;
const ASSIGNMENT = /^([A-Za-z_]\w*)=(.*)$/s;
const RUNS_SCRIPTS = /^(?:npm|pnpm|yarn|run-[sp]|npm-run-all2?)$/;
const PROGRAMS = /^(?:node|tsx|tap|_?mocha|ts-mocha)$/;

/**
 * The commands in the test scripts of the packages that hold the file, nearest package first, with the scripts that
 * they run. What stands before the program, such as `c8` or `cross-env`, is left out.
 */
export function testCommandsFor(file: string, root: string): ScriptCommand[] {
  return packagesAbove(file)
    .filter((folder) => folder.length >= root.length)
    .flatMap((cwd) => commandsOf(["test"], manifestIn(cwd).scripts ?? {}, { cwd, env: {} }));
}

/** `trail` ends with the script to read, and holds those that led to it. */
function commandsOf(
  trail: string[],
  scripts: Record<string, unknown>,
  outer: Pick<ScriptCommand, "cwd" | "env">,
): ScriptCommand[] {
  const script = scripts[trail.at(-1)!];
  return splitCommands(typeof script === "string" ? script : "").flatMap((words) => {
    const names = words.map((word) => basename(word).replace(/\.[cm]?js$/, ""));
    const isScript = (word: string): boolean => Object.hasOwn(scripts, word) && !trail.includes(word);
    const runsScripts = names.findIndex(
      (name, at) => RUNS_SCRIPTS.test(name) && words.slice(at + 1).some(isScript),
    );
    const at = runsScripts >= 0 ? runsScripts : names.findIndex((name) => PROGRAMS.test(name));
    if (at < 0) return [];
    const assignments = words
      .slice(0, at)
      .flatMap((word) => (ASSIGNMENT.test(word) ? [ASSIGNMENT.exec(word)!.slice(1)] : []));
    const own = { ...outer, env: { ...outer.env, ...(Object.fromEntries(assignments) as object) } };
    const args = words.slice(at + 1);
    if (runsScripts >= 0)
      return args.filter(isScript).flatMap((name) => commandsOf([...trail, name], scripts, own));
    return { ...own, program: names[at]!, args };
  });
}

/** Words that only a shell could work out, such as variables and redirections, are left out. */
function splitCommands(script: string): string[][] {
  const commands: string[][] = [[]];
  for (const [word] of script.replace(/\d?[<>]+&?\s*[^\s;|&"']+(?=[^"']*$)/g, "").matchAll(WORD)) {
    if (SEPARATOR.test(word)) commands.push([]);
    else if (!/[$`]/.test(word.replace(/'[^']*'/g, "")))
      commands.at(-1)!.push(word.replace(/"((?:[^"\\]|\\.)*)"|'([^']*)'|\\(.)/g, "$1$2$3"));
  }
  return commands;
}

/** `takesValue` matches the flags whose value may be the next word. `longNames` gives the long form of short flags. */
export function parseArguments(
  args: string[],
  takesValue: RegExp,
  longNames: Record<string, string>,
): ScriptArguments {
  const [parsed, rest] = [{ flags: [], operands: [] } as ScriptArguments, [...args]];
  for (let word = rest.shift(); word !== undefined; word = rest.shift()) {
    const flag = word.replace(/^-\w(?==|$)/, (short) => longNames[short] ?? short);
    if (!word.startsWith("-")) parsed.operands.push(word);
    else if (word !== "--") parsed.flags.push(takesValue.test(flag) ? `${flag}=${rest.shift() ?? ""}` : flag);
  }
  return parsed;
}

/** Whether a runner that is given these files, folders and patterns would run the file. With none it finds its own. */
export function isAmong(operands: string[], file: string, cwd: string): boolean {
  const path = relative(cwd, file);
  const patterns = operands.map((each) => relative(cwd, join(cwd, each)) || ".");
  return (
    patterns.length === 0 ||
    patterns.some((each) => each === "." || path.startsWith(`${each}/`) || picomatch.isMatch(path, each))
  );
}
