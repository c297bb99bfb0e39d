// `msdmd completion`: prints a shell's completion script, and answers that script at each Tab.
import { UsageError } from "../../model/usage-error.js";
import { print } from "../../output/print.js";
import type { Command } from "../command.js";
import { completionScript, completionsOf, type Shell } from "./completion.js";

export const command: Command = {
  positionals: "[bash|zsh]",
  flags: { format: { type: "string", choices: ["text"], help: "the script is always text" } },
  async run({ positionals, afterDashes }) {
    const shell = shellOf(positionals.slice(0, positionals.length - (afterDashes?.length ?? 0)));
    // The script passes the words typed so far after `--`, starting with the program's name.
    const lines = afterDashes ? await completionsOf(shell, afterDashes.slice(1)) : [completionScript(shell)];
    print(lines.map((line) => `${line}\n`).join(""));
    return 0;
  },
};

function shellOf(named: string[]): Shell {
  if (named.length === 0) return process.env["SHELL"]?.includes("zsh") ? "zsh" : "bash";
  const shell = named.join(" ");
  if (shell === "bash" || shell === "zsh") return shell;
  throw new UsageError(`completion is for bash or zsh, not ${JSON.stringify(shell)}`);
}
