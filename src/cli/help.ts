// The text of --help.
import { CATALOGUE } from "../commands/catalogue.js";
import type { Command } from "../commands/command.js";
import { flagsOf } from "../commands/lookup.js";

const DAILY = ["init", "declare", "audit", "run", "falsify", "mutate", "status"];

export function overview(): string {
  const names = new Set([...DAILY, ...Object.keys(CATALOGUE)]);
  const rows = columns([...names].map((name) => [name, CATALOGUE[name]!]));
  return `Usage: msdmd <command> [options]

Daily commands:
${rows.slice(0, DAILY.length).join("\n")}

Other commands:
${rows.slice(DAILY.length).join("\n")}

Exit 0: clean. Exit 1: a finding. Exit 2: msdmd could not do the job.
\`msdmd <command> --help\` lists a command's options.
`;
}

export function commandHelp(name: string, command: Command): string {
  const rows = Object.entries(flagsOf(command)).map(([flag, { value, choices, help }]): [string, string] => [
    `--${flag} ${value ?? choices?.join("|") ?? ""}`.trimEnd(),
    help,
  ]);
  const usage = ["msdmd", name, command.positionals, "[options]"].filter(Boolean).join(" ");
  return `Usage: ${usage}\n\n${CATALOGUE[name]}\n\n${columns(rows).join("\n")}\n`;
}

function columns(rows: [string, string][]): string[] {
  const width = Math.min(28, Math.max(...rows.map(([left]) => left.length)));
  return rows.map(([left, right]) => `  ${left.padEnd(width)}  ${right}`);
}
