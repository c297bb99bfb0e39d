// Reads a command's flags, refusing whatever it does not know.
// This uses yargs's parser alone, since loading all of yargs would cost the hook more than a Node start.
import parse from "yargs-parser";
import type { Arguments, Command, Flag, NumberLimits } from "../commands/command.js";
import { flagsOf } from "../commands/lookup.js";
import { didYouMean } from "../model/lists/nearest.js";
import { UsageError } from "../model/usage-error.js";

// === CONTRACTS ===
// id: mistyped_flag_is_refused
//   given: a command line with an unknown flag, a flag without its value, or a value outside the flag's choices
//   then: it is refused, so that no gate is dropped in silence
//   class: safety
// === END CONTRACTS ===

/** Every name and value stays as it was typed. */
const AS_TYPED: Partial<parse.Configuration> = {
  "boolean-negation": false,
  "camel-case-expansion": false,
  "dot-notation": false,
  "nargs-eats-options": true,
  "parse-numbers": false,
  "parse-positional-numbers": false,
};

export function readArguments(command: Command, typed: string[]): Arguments {
  const flags = flagsOf(command);
  const { argv, verbatim } = liftVerbatim(typed, flags);
  const dashes = argv.indexOf("--");
  refuseMistakes(dashes < 0 ? argv : argv.slice(0, dashes), flags);
  const narg = Object.entries(flags).map(([name, { type }]) => [name, type === "boolean" ? 0 : 1] as const);
  const parsed = parse(argv, {
    narg: Object.fromEntries(narg),
    alias: { help: "h" },
    configuration: AS_TYPED,
  });
  const positionals = parsed._.map(String);
  if (positionals.length > 0 && command.positionals === undefined) {
    throw new UsageError(`unexpected argument "${positionals[0]}"; to name the project, use --root DIR`);
  }
  const given = (name: string): boolean => verbatim.has(name) || Object.hasOwn(parsed, name);
  const list = (name: string): string[] =>
    verbatim.get(name) ?? (given(name) ? [parsed[name]].flat().map(String) : []);
  const string = (name: string): string | undefined => list(name).at(-1);
  return {
    positionals,
    afterDashes: dashes < 0 ? undefined : argv.slice(dashes + 1),
    root: string("root"),
    format: string("format") ?? "text",
    given,
    boolean: given,
    string,
    list,
    number: (name, limits = {}) => checkedNumber(name, string(name), limits),
  };
}

/** Takes the flags whose values are code out of the parser's way. */
function liftVerbatim(
  typed: string[],
  flags: Record<string, Flag>,
): { argv: string[]; verbatim: Map<string, string[]> } {
  const argv: string[] = [];
  const verbatim = new Map<string, string[]>();
  for (let at = 0; at < typed.length; at++) {
    if (typed[at] === "--") return { argv: [...argv, ...typed.slice(at)], verbatim };
    const [, name = "", inline] = /^--([^=]+)(?:=(.*))?$/s.exec(typed[at]!) ?? [];
    if (!flags[name]?.verbatim) argv.push(typed[at]!);
    else {
      const value = inline ?? typed[++at];
      if (value === undefined) throw new UsageError(`--${name} needs a value`);
      verbatim.set(name, [...(verbatim.get(name) ?? []), value]);
    }
  }
  return { argv, verbatim };
}

/** The parser makes something of any word, and would take the next flag for a forgotten value. */
function refuseMistakes(words: string[], flags: Record<string, Flag>): void {
  const known = Object.keys(flags).map((name) => `--${name}`);
  const takesValue = (word = ""): boolean => known.includes(word) && flags[word.slice(2)]!.type !== "boolean";
  for (const [at, word] of words.entries()) {
    // A value may start with one dash, as a negative number does.
    if (!/^-./s.test(word) || /^-h+$/.test(word) || takesValue(words[at - 1])) continue;
    const [, typed = word, inline] = /^(--[^=]+)=(.*)/s.exec(word) ?? [];
    if (!known.includes(typed)) throw new UsageError(`unknown option ${typed}${didYouMean(typed, known)}`);
    const next = takesValue(word) && !words[at + 1]?.startsWith("--") ? words[at + 1] : undefined;
    refuseValue(typed, flags[typed.slice(2)]!, inline ?? next);
  }
}

function refuseValue(typed: string, { type, choices }: Flag, value: string | undefined): void {
  if (type === "boolean" && value !== undefined) throw new UsageError(`${typed} takes no value`);
  if (type !== "boolean" && !value) throw new UsageError(`${typed} needs a value`);
  if (choices && !choices.includes(value!))
    throw new UsageError(`${typed} must be one of ${choices.join(", ")}, not "${value}"`);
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
