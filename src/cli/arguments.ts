// Reads a command's flags, refusing whatever it does not know.
import { parseArgs } from "node:util";
import { didYouMean } from "../model/nearest.js";
import { UsageError } from "../model/usage-error.js";
import type { Arguments, Command, Flag, NumberLimits } from "../commands/command.js";

export function flagsOf(command: Command): Record<string, Flag> {
  return {
    root: {
      type: "string",
      value: "DIR",
      help: "the project (default: nearest msdmd.json upward, else the git root, else here)",
    },
    format: { type: "string", choices: ["text", "json"], help: "how to print the result" },
    ...command.flags,
    help: { type: "boolean", help: "show this help" },
  };
}

export function readArguments(command: Command, argv: string[]): Arguments {
  const flags = flagsOf(command);
  const options = Object.fromEntries(
    Object.entries(flags).map(
      ([name, { type }]) => [name, { type: type === "list" ? "string" : type }] as const,
    ),
  );
  const { tokens, positionals } = parseArgs({ args: argv, options, strict: false, tokens: true });
  const given = new Map<string, string[]>();
  for (const token of tokens) {
    if (token.kind !== "option") continue;
    const name = token.rawName === "-h" ? "help" : token.name;
    if (!Object.hasOwn(flags, name)) {
      const known = Object.keys(flags).map((flag) => `--${flag}`);
      throw new UsageError(`unknown option ${token.rawName}${didYouMean(token.rawName, known)}`);
    }
    const forgotten = !token.inlineValue && token.value?.startsWith("--");
    given.set(name, [
      ...(given.get(name) ?? []),
      checkedValue(name, flags[name]!, forgotten ? undefined : token.value),
    ]);
  }
  if (positionals.length > 0 && command.positionals === undefined) {
    throw new UsageError(`unexpected argument "${positionals[0]}"; to name the project, use --root DIR`);
  }
  const string = (name: string): string | undefined => given.get(name)?.at(-1);
  const dashes = tokens.find((token) => token.kind === "option-terminator");
  return {
    positionals,
    afterDashes: dashes && argv.slice(dashes.index + 1),
    root: string("root"),
    format: string("format") ?? "text",
    given: (name) => given.has(name),
    boolean: (name) => given.has(name),
    string,
    list: (name) => given.get(name) ?? [],
    number: (name, limits = {}) => checkedNumber(name, string(name), limits),
  };
}

function checkedValue(name: string, flag: Flag, value: string | undefined): string {
  if (flag.type === "boolean") {
    if (value !== undefined) throw new UsageError(`--${name} takes no value`);
    return "";
  }
  if (!value) throw new UsageError(`--${name} needs a value`);
  if (flag.choices && !flag.choices.includes(value)) {
    throw new UsageError(`--${name} must be one of ${flag.choices.join(", ")}, not "${value}"`);
  }
  return value;
}

function checkedNumber(
  name: string,
  text: string | undefined,
  { integer, min, max }: NumberLimits,
): number | undefined {
  if (text === undefined) return undefined;
  const value = text.trim() === "" ? NaN : Number(text);
  const wellFormed = integer ? Number.isSafeInteger(value) : Number.isFinite(value);
  if (wellFormed && value >= (min ?? value) && value <= (max ?? value)) return value;
  const bounds = (min === undefined ? "" : ` from ${min}`) + (max === undefined ? "" : ` up to ${max}`);
  throw new UsageError(
    `--${name} must be ${integer ? "a whole number" : "a number"}${bounds}, not "${text}"`,
  );
}
