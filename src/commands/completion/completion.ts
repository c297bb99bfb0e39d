// Has yargs write the completion script, and list the commands, flags or choices that may come next.
import yargs, { type Argv } from "yargs";
import { CATALOGUE } from "../catalogue.js";
import { flagsOf, loadCommand, splitCommand } from "../lookup.js";

export type Shell = "bash" | "zsh";

const SCRIPT_EDITS: [string, string][] = [
  ["--get-yargs-completions", "completion --"],
  // Only the words up to the cursor are passed, so that a word in the middle of a line completes too.
  ['"${COMP_WORDS[@]}"', '"${COMP_WORDS[@]:0:COMP_CWORD+1}"'],
  ['"${words[@]}"', '"${(@)words[1,CURRENT]}"'],
  // Straight after `--format=`, bash takes the sign for the current word.
  ["${COMP_WORDS[COMP_CWORD]}", "${COMP_WORDS[COMP_CWORD]#=}"],
];

export function completionScript(shell: Shell): string {
  let script = "";
  yargsFor(shell)
    .completion("completion")
    .parseSync(["completion"], {}, (_error, _argv, output) => void (script = output));
  const adjusted = SCRIPT_EDITS.reduce((text, [from, to]) => text.replace(from, () => to), script);
  // The script names its shell when it asks, since that need not be the user's login shell.
  return adjusted.replaceAll("msdmd completion", `msdmd completion ${shell}`);
}

/** The last of `typed` is the word under the cursor. With no answer, the shell offers file names. */
export async function completionsOf(shell: Shell, typed: string[]): Promise<string[]> {
  // Of `--format=j`, bash makes three words and zsh one.
  const [, joinedFlag, current] = /^(?:(--[^=]+)?=)?(.*)/s.exec(typed.at(-1) ?? "")!;
  const before = [...typed.slice(0, -1).filter((word) => word !== "="), ...(joinedFlag ? [joinedFlag] : [])];
  const [name] = splitCommand(before);
  if (before.includes("--") || (name !== undefined && !Object.hasOwn(CATALOGUE, name))) return [];

  const flags = flagsOf(name === undefined ? { flags: {} } : await loadCommand(name));
  const cli = yargsFor(shell);
  for (const [flag, { type, help, choices }] of Object.entries(flags))
    cli.option(flag, { type: type === "boolean" ? type : "string", describe: help, choices });

  const last = before.at(-1) ?? "";
  const open = Object.entries(flags).find(([flag, { type }]) => last === `--${flag}` && type !== "boolean");
  if (open) {
    const choices = open[1].choices ? await cli.getCompletion([last, current!]) : [];
    return choices.map((choice) => (joinedFlag ? `${joinedFlag}=${choice}` : choice));
  }
  // The shell narrows the list down to what starts as the current word does.
  if (current!.startsWith("-")) return [...(await cli.getCompletion(["--"]))];
  if (name !== undefined) return [];
  for (const [each, summary] of Object.entries(CATALOGUE)) cli.command(each, summary);
  return [...(await cli.getCompletion([""]))];
}

function yargsFor(shell: Shell): Argv {
  // yargs has no other way to be told the shell.
  process.env["SHELL"] = shell;
  delete process.env["ZSH_NAME"];
  return yargs([])
    .scriptName("msdmd")
    .help(false)
    .version(false)
    .detectLocale(false)
    .parserConfiguration({ "boolean-negation": false });
}
