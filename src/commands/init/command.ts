// msdmd init
import { painter } from "../../formats/terminal.js";
import { UsageError } from "../../model/usage-error.js";
import { print, printJson, printNote, usesColour } from "../../output/print.js";
import { hasTerminal, withQuestions } from "../../output/questions.js";
import { Session } from "../../session/session.js";
import type { Command } from "../command.js";
import { VERBOSE_FLAG } from "../reporting.js";
import { init, type InitOptions, type InitPlan, planInit } from "./init.js";
import { initOutcomeText, initPlanText } from "./text.js";

export const command: Command = {
  flags: {
    yes: { type: "boolean", help: "write without asking" },
    "dry-run": { type: "boolean", help: "show every line that would be written, and stop" },
    undeclared: {
      type: "string",
      choices: ["all", "declaring-files", "none"],
      help: "where a test without a CHECKS entry is a gap; none needs no baseline",
    },
    ci: { type: "string", choices: ["github", "gitlab"], help: "add a CI job too" },
    agent: { type: "boolean", help: "register the MCP server and install SKILL.md, for a coding agent" },
    "no-hook": { type: "boolean", help: "leave out the pre-commit hook" },
    ...VERBOSE_FLAG,
  },
  async run(args) {
    const session = Session.open(args.root);
    const options: InitOptions = {
      hook: !args.boolean("no-hook"),
      ci: args.string("ci") as InitOptions["ci"],
      agent: args.boolean("agent"),
      undeclared: args.string("undeclared") as InitOptions["undeclared"],
    };
    const plan = await planInit(session, options);
    const paint = painter(usesColour());
    const isDry = args.boolean("dry-run");
    const hasWork = plan.report.steps.some(({ action }) => action === "create" || action === "extend");
    const asks = hasWork && !isDry && !args.boolean("yes");
    if (args.format === "text") print(initPlanText(plan, paint, isDry));
    else if (asks && hasTerminal()) printNote(initPlanText(plan, painter(false), false));
    const agreed = isDry ? undefined : asks ? await asAgreed(plan, options) : options;
    const report = agreed ? await init(session, agreed) : plan.report;
    if (args.format === "json") printJson(report);
    else print(initOutcomeText(report, paint, args.boolean("verbose")));
    return report.ok ? 0 : 1;
  },
};

/** Undefined where the user says no. */
async function asAgreed(plan: InitPlan, options: InitOptions): Promise<InitOptions | undefined> {
  if (!hasTerminal())
    throw new UsageError("there is no terminal to ask on, so nothing was written; add --yes");
  const offers = plan.avoidableGaps > 0;
  const offer = offers ? ', or "small" to write them with "undeclared": "none":' : "";
  const answer = (await withQuestions((ask) => ask(`Write these? [y/N]${offer} `))) ?? "";
  if (offers && /^s(?:mall)?$/i.test(answer)) return { ...options, undeclared: "none" };
  return /^y(?:es)?$/i.test(answer) ? options : undefined;
}
