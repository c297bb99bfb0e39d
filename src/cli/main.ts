// Picks the command, and turns whatever goes wrong into one message and exit 2.
import { didYouMean } from "../model/lists/nearest.js";
import { UsageError } from "../model/usage-error.js";
import { VERSION } from "../model/version.js";
import { readArguments } from "./arguments.js";
import { CATALOGUE } from "../commands/catalogue.js";
import type { Arguments, Command } from "../commands/command.js";
import { loadCommand, splitCommand } from "../commands/lookup.js";
import { outputFailure, print, printNote } from "../output/print.js";

// Should the event loop run dry before a command has its answer, that must not look like success.
process.exitCode = 2;
void main();

async function main(): Promise<void> {
  try {
    const code = await dispatch(process.argv.slice(2));
    const failure = outputFailure();
    if (failure) throw new UsageError(`cannot write the output: ${failure.message}`);
    process.exitCode = code;
  } catch (error) {
    printNote(`msdmd: ${explain(error)}\n`);
  }
}

async function dispatch(argv: string[]): Promise<number> {
  const [name, rest] = splitCommand(argv);
  if (name === "--version" || name === "-v") {
    print(`${VERSION}\n`);
    return 0;
  }
  if (name === undefined || ["--help", "-h", "help"].includes(name)) {
    const { overview } = await import("./help.js");
    (name === undefined ? printNote : print)(overview());
    return name === undefined ? 2 : 0;
  }
  if (!Object.hasOwn(CATALOGUE, name)) {
    throw new UsageError(
      `unknown command "${name}"${didYouMean(name, Object.keys(CATALOGUE)) || "; see msdmd --help"}`,
    );
  }
  const command = await loadCommand(name);
  const args = await argumentsOf(command, rest);
  if (!args.boolean("help")) return command.run(args);
  print((await import("./help.js")).commandHelp(name, command));
  return 0;
}

async function argumentsOf(command: Command, argv: string[]): Promise<Arguments> {
  try {
    return readArguments(command, argv);
  } catch (error) {
    await command.onUnreadableArguments?.(argv, explain(error));
    throw error;
  }
}

function explain(error: unknown): string {
  if (!(error instanceof Error)) return String(error);
  if (process.env["MSDMD_DEBUG"]) return error.stack ?? error.message;
  if (error instanceof UsageError || "syscall" in error) return error.message;
  return `internal error: ${error.message} (MSDMD_DEBUG=1 shows where)`;
}
