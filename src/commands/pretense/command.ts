// msdmd pretense
import { GUIDANCE, pretenseText } from "./text.js";
import { painter } from "../../formats/terminal.js";
import { pretense } from "./pretense.js";
import { Session } from "../../session/session.js";
import type { Command } from "../command.js";
import { interruptibly } from "../../output/interruption.js";
import { print, printJson, usesColour } from "../../output/print.js";
import { statusLine } from "../../output/status-line.js";

export const command: Command = {
  positionals: "[paths…]",
  flags: {
    runs: { type: "string", value: "N", help: "sequences for each model (default: its own, else 100)" },
    steps: { type: "string", value: "N", help: "the longest sequence (default: the model's own, else 50)" },
    seed: { type: "string", value: "N", help: "the seed (default: the model's own, else a random one)" },
    timeout: {
      type: "string",
      value: "SECONDS",
      help: "for each model (default: its check's, else the project's)",
    },
    coverage: {
      type: "string",
      value: "PERCENT",
      help: "fail below this statement coverage of the implementation",
    },
    guidance: { type: "boolean", help: "add a note for coding agents on how to read a failure" },
  },
  run: (args) =>
    interruptibly(async (signal) => {
      const line = statusLine();
      const result = await pretense(Session.open(args.root), {
        paths: args.positionals,
        runs: args.number("runs", { integer: true, min: 1 }),
        steps: args.number("steps", { integer: true, min: 1 }),
        seed: args.number("seed", { integer: true }),
        timeout: args.number("timeout", { min: 0.001 }),
        coverage: args.number("coverage", { min: 0, max: 100 }),
        signal,
        onEvent(event) {
          if (event.type === "started") line.show(event.check.id);
          else if (event.type === "overdue")
            line.say(`WARN  ${event.check.id} is close to its deadline, in the step ${event.step}`);
        },
      }).finally(line.clear);
      const report = { ...result, ...(args.boolean("guidance") && { guidance: GUIDANCE }) };
      if (args.format === "json") printJson(report);
      else print(pretenseText(report, painter(usesColour())));
      return report.ok ? 0 : 1;
    }),
};
