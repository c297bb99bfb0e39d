// msdmd mutate
import { parseShard } from "../../model/shard.js";
import { jsonText } from "../../formats/json.js";
import { mutationProgress } from "./progress.js";
import { mutationText } from "./text.js";
import { painter } from "../../formats/terminal.js";
import { TRIAL_FLAGS, trialOptionsOf } from "./flags.js";
import { mutate } from "./mutate.js";
import { Session } from "../../session/session.js";
import type { Command } from "../command.js";
import { interruptibly } from "../../output/interruption.js";
import { print, usesColour } from "../../output/print.js";
import { statusLine } from "../../output/status-line.js";

export const command: Command = {
  positionals: "[contracts or paths…]",
  flags: {
    quick: {
      type: "boolean",
      help: "try the falsifiers, and generate no mutants",
    },
    since: {
      type: "string",
      value: "REF",
      help: "only contracts that a change since this commit may affect",
    },
    shard: { type: "string", value: "i/n", help: "only this share of the contracts, for a CI matrix" },
    export: {
      type: "string",
      value: "PATH",
      help: "also write mutation-testing-report-schema JSON, for its viewers",
    },
    ...TRIAL_FLAGS,
  },
  run(args) {
    const [line, quick] = [statusLine(), args.boolean("quick")];
    return interruptibly(async (signal) => {
      const report = await mutate(Session.open(args.root), {
        select: args.positionals,
        quick,
        since: args.string("since"),
        shard: parseShard(args.string("shard")),
        exportTo: args.string("export"),
        ...trialOptionsOf(args),
        signal,
        onProgress: (progress) => line.show(mutationProgress(progress)),
      }).finally(line.clear);
      print(args.format === "json" ? jsonText(report) : mutationText(report, painter(usesColour())));
      return report.ok ? 0 : 1;
    });
  },
};
