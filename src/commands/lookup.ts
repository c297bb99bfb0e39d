// Finds the command that a command line names, and the flags that it takes.
import type { Command, Flag } from "./command.js";

const COMMON_FLAGS: Record<string, Flag> = {
  root: {
    type: "string",
    value: "DIR",
    help: "the project (default: nearest msdmd.json upward, else the git root, else here)",
  },
  format: { type: "string", choices: ["text", "json"], help: "how to print the result" },
};

/** The command's name, and the other words. The common flags may stand before the name. */
export function splitCommand(argv: string[]): [string | undefined, string[]] {
  let at = 0;
  while (/^--(root|format)(=|$)/.test(argv[at] ?? "")) at += argv[at]!.includes("=") ? 1 : 2;
  return [argv[at], argv.toSpliced(at, 1)];
}

/** `name` must be in the catalogue. */
export async function loadCommand(name: string): Promise<Command> {
  return ((await import(`./${name}/command.ts`)) as { command: Command }).command;
}

export function flagsOf(command: Pick<Command, "flags">): Record<string, Flag> {
  return { ...COMMON_FLAGS, ...command.flags, help: { type: "boolean", help: "show this help" } };
}
