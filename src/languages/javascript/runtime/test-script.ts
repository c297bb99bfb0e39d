// Reads the commands of a package's scripts that run tests, without running them.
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
  /** `npm test` runs it. */
  isTestScript?: boolean;
}

/** A command that starts a test runner. */
export interface RunnerStart {
  /** The same command with only the arguments that are Node's own. */
  node: ScriptCommand;
  /** The runner's arguments. */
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
const PROGRAMS = /^(?:node|tsx|tap|_?mocha|ts-mocha|vitest|jest|ava|playwright|bun|deno)$/;
const RUNS_FILES = /^(?:node|tsx)$/;

const known = new WeakMap<object, ScriptCommand[]>();

/**
 * The commands that run tests in the packages that hold the file, nearest package first. Within a package the `test`
 * script comes first, with the scripts that it runs. What stands before the program, such as `c8` or `cross-env`, is left out.
 */
export function testCommandsFor(file: string, root: string): ScriptCommand[] {
  return packagesAbove(file)
    .filter((folder) => folder.length >= root.length)
    .flatMap(testCommandsIn);
}

/** The commands of the package's scripts that start this runner, by its name or by having Node run its file. */
export function runnerCommandsIn(folder: string, name: string): RunnerStart[] {
  return testCommandsIn(folder).flatMap((command) => {
    const at = RUNS_FILES.test(command.program) ? command.args.findIndex(isInstalledRunner) : -1;
    if ((at < 0 ? command.program : programOf(command.args[at]!)) !== name) return [];
    const node = { ...command, args: command.args.slice(0, Math.max(at, 0)) };
    return { node, args: command.args.slice(at + 1) };
  });
}

/** The commands of one of these scripts, and of those that it runs. */
export function commandsIn(name: string, scripts: Record<string, unknown>, cwd: string): ScriptCommand[] {
  return commandsOf([name], scripts, { cwd, env: {}, isTestScript: name === "test" });
}

function testCommandsIn(cwd: string): ScriptCommand[] {
  const { scripts } = manifestIn(cwd);
  if (typeof scripts !== "object" || !scripts) return [];
  if (!known.has(scripts)) {
    const commandsNamed = (name: string): ScriptCommand[] => commandsIn(name, scripts, cwd);
    // Outside the `test` script, Node mostly runs files that are no tests.
    const runsTests = ({ program, args }: ScriptCommand): boolean =>
      !RUNS_FILES.test(program) || args.some((word) => word === "--test" || isInstalledRunner(word));
    const others = Object.keys(scripts).filter((name) => name !== "test");
    known.set(scripts, [...commandsNamed("test"), ...others.flatMap(commandsNamed).filter(runsTests)]);
  }
  return known.get(scripts)!;
}

function isInstalledRunner(word: string): boolean {
  return /\b(?:node_modules|bin)\//.test(word) && PROGRAMS.test(programOf(word));
}

function programOf(word: string): string {
  return basename(word).replace(/\.[cm]?js$/, "");
}

/** `trail` ends with the script to read, and holds those that led to it. */
function commandsOf(
  trail: string[],
  scripts: Record<string, unknown>,
  outer: Pick<ScriptCommand, "cwd" | "env" | "isTestScript">,
): ScriptCommand[] {
  const script = scripts[trail.at(-1)!];
  return splitCommands(typeof script === "string" ? script : "").flatMap((words) => {
    const names = words.map(programOf);
    const isScript = (word: string): boolean => Object.hasOwn(scripts, word) && !trail.includes(word);
    const runsScripts = names.findIndex(
      (name, at) => RUNS_SCRIPTS.test(name) && words.slice(at + 1).some(isScript),
    );
    // A folder such as `coverage/jest` is no program.
    const isProgram = (word: string): boolean => PROGRAMS.test(word) || isInstalledRunner(word);
    const at = runsScripts >= 0 ? runsScripts : words.findIndex(isProgram);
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
  for (const [written] of script.replace(/\d?[<>]+&?\s*[^\s;|&"']+(?=[^"']*$)/g, "").matchAll(WORD)) {
    // An assignment may add to the variable's own value, as jest's manual has it for NODE_OPTIONS.
    const name = ASSIGNMENT.exec(written)?.[1];
    const own = name && new RegExp(`\\$(?:${name}\\b|\\{${name}(?::-)?\\})`);
    const word = own ? written.replace(own, () => process.env[name] ?? "") : written;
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
