// msdmd init
import { createInterface } from "node:readline";
import { isatty } from "node:tty";
import type { CiService } from "./report.js";
import { UsageError } from "../../model/usage-error.js";
import { initOutcomeText, initPlanText } from "./text.js";
import { painter } from "../../formats/terminal.js";
import { planInit } from "./init.js";
import { Session } from "../../session/session.js";
import type { Command } from "../command.js";
import { print, printJson, printNote, usesColour } from "../../output/print.js";

export const command: Command = {
  flags: {
    yes: { type: "boolean", help: "write without asking" },
    "dry-run": { type: "boolean", help: "show every line that would be written, and stop" },
    ci: { type: "string", choices: ["github", "gitlab"], help: "add a CI job too" },
    "no-hook": { type: "boolean", help: "leave out the pre-commit hook" },
  },
  async run(args) {
    const plan = await planInit(Session.open(args.root), {
      hook: !args.boolean("no-hook"),
      ci: args.string("ci") as CiService | undefined,
    });
    const paint = painter(usesColour());
    const isDry = args.boolean("dry-run");
    const hasWork = plan.report.steps.some(({ action }) => action === "create" || action === "extend");
    const asks = hasWork && !isDry && !args.boolean("yes");
    if (args.format === "text") print(initPlanText(plan.report, paint, isDry));
    else if (asks && isatty(0)) printNote(initPlanText(plan.report, painter(false), false));
    const report = isDry || (asks && !(await agrees())) ? plan.report : plan.carryOut();
    if (args.format === "json") printJson(report);
    else print(initOutcomeText(report, paint));
    return report.ok ? 0 : 1;
  },
};

async function agrees(): Promise<boolean> {
  if (!isatty(0)) throw new UsageError("there is no terminal to ask on, so nothing was written; add --yes");
  printNote("Write these? [y/N] ");
  const answers = createInterface({ input: process.stdin, terminal: false });
  const { value = "" } = await answers[Symbol.asyncIterator]().next();
  answers.close();
  return /^y(?:es)?$/i.test(value.trim());
}
