// What each file in commands/ exports.
export interface Flag {
  /** A `list` may be given more than once. */
  type: "boolean" | "string" | "list";
  help: string;
  /** How the help names the value, as in `--jobs N`. */
  value?: string;
  choices?: readonly string[];
  /** Its value is code, taken as it is typed: even when it is empty, starts with dashes or stands in quotes. */
  verbatim?: true;
}

export interface Command {
  /** What follows the command's name, as in `[ids or paths…]`. Without it, positional arguments are refused. */
  positionals?: string;
  /** `--root` and `--format text|json` are always there; a flag of the same name replaces them. */
  flags: Record<string, Flag>;
  /** Resolves to the exit code. */
  run(args: Arguments): Promise<number>;
  /** Called in place of `run` when the command line is refused, before the message is printed. */
  onUnreadableArguments?(argv: string[], message: string): Promise<void>;
}

export interface Arguments {
  positionals: string[];
  /** The words after `--`, which are also the last of `positionals`. Undefined when there is no `--`. */
  afterDashes: string[] | undefined;
  root: string | undefined;
  format: string;
  /** Whether the flag was typed, whatever its type. */
  given(name: string): boolean;
  boolean(name: string): boolean;
  string(name: string): string | undefined;
  list(name: string): string[];
  number(name: string, limits?: NumberLimits): number | undefined;
}

export interface NumberLimits {
  integer?: boolean;
  min?: number;
  max?: number;
}
