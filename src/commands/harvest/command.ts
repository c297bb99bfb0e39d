// msdmd harvest
import { jsonText } from "../../formats/json.js";
import { painter } from "../../formats/terminal.js";
import { UsageError } from "../../model/usage-error.js";
import { interruptibly } from "../../output/interruption.js";
import { print, usesColour } from "../../output/print.js";
import { statusLine } from "../../output/status-line.js";
import { Session } from "../../session/session.js";
import { harvest } from "../../session/undoing/harvest.js";
import type { HarvestReport } from "../../model/reports/harvest.js";
import type { Command } from "../command.js";
import { trialOptionsOf } from "../mutate/flags.js";
import { VERBOSE_FLAG } from "../reporting.js";
import { chosenDrafts, UNDOING_FLAGS, warnOfBrokenCode } from "./offer.js";
import { harvestText, writtenText } from "./text.js";
import { writeDrafts } from "./write.js";

export const command: Command = {
  positionals: "[RANGE]",
  flags: {
    write: { type: "boolean", help: "write every draft's contract, check and falsifier" },
    ...UNDOING_FLAGS,
    ...VERBOSE_FLAG,
  },
  async run(args) {
    const [range, extra] = args.positionals;
    if (extra !== undefined) throw new UsageError("harvest takes one range of commits, such as v1.0..HEAD");
    const [session, paint, line] = [Session.open(args.root), painter(usesColour()), statusLine()];
    warnOfBrokenCode("its old bugs");
    let report!: HarvestReport;
    // The questions come after the job, so that Ctrl-C ends them as it does any other prompt.
    const code = await interruptibly(async (signal) => {
      const options = { ...trialOptionsOf(args), range, signal, onStep: line.show };
      report = await harvest(await session.project(), options).finally(line.clear);
      return 0;
    });
    if (args.format === "text") print(harvestText(report, paint, args.boolean("verbose")));
    const chosen = await chosenDrafts(report.drafts, args, paint);
    const { written, notes } = await writeDrafts(session, chosen, { mayGrowBaseline: true });
    print(
      args.format === "json"
        ? jsonText({ ...report, written, notes: [...report.notes, ...notes] })
        : writtenText({ written, notes }, report.drafts.length),
    );
    return code;
  },
};
