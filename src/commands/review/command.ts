// msdmd review
import { format as annotations } from "../../formats/github.js";
import { jsonText } from "../../formats/json.js";
import { format as markdown } from "../../formats/markdown.js";
import { reviewDigest } from "../../formats/review-digest.js";
import { painter } from "../../formats/terminal.js";
import type { ReviewReport } from "../../model/reports/review.js";
import { UsageError } from "../../model/usage-error.js";
import { interruptibly } from "../../output/interruption.js";
import { print, printNote, usesColour } from "../../output/print.js";
import { statusLine } from "../../output/status-line.js";
import { repositoryPrefix } from "../../project/git/repository-prefix.js";
import { Session } from "../../session/session.js";
import { review } from "../../session/undoing/review.js";
import type { Command } from "../command.js";
import { chosenDrafts, UNDOING_FLAGS, warnOfBrokenCode } from "../harvest/offer.js";
import { writtenText } from "../harvest/text.js";
import { writeDrafts } from "../harvest/write.js";
import { trialOptionsOf } from "../mutate/flags.js";
import { VERBOSE_FLAG } from "../reporting.js";
import { reviewText } from "./text.js";

const FORMATS = ["text", "json", "markdown", "github"];

export const command: Command = {
  flags: {
    against: {
      type: "string",
      value: "REF",
      help: "the branch or commit that the change is to be merged into",
    },
    drafts: {
      type: "boolean",
      help: "draft a promise from each pinned change; a terminal offers them one by one",
    },
    write: { type: "boolean", help: "draft them, and write every draft" },
    ...UNDOING_FLAGS,
    ...VERBOSE_FLAG,
    format: { type: "string", value: "FORMAT", choices: FORMATS, help: FORMATS.join(", ") },
  },
  async run(args) {
    const against = args.string("against");
    if (against === undefined)
      throw new UsageError("review needs --against REF, as in `msdmd review --against origin/main`");
    const [session, paint, line] = [Session.open(args.root), painter(usesColour()), statusLine()];
    const drafts = args.boolean("drafts") || args.boolean("write");
    warnOfBrokenCode("its old bugs");
    let report!: ReviewReport;
    const code = await interruptibly(async (signal) => {
      const options = { ...trialOptionsOf(args), against, drafts, signal, onStep: line.show };
      report = await review(await session.project(), options).finally(line.clear);
      return 0;
    });
    const digest = reviewDigest(report, repositoryPrefix(args.root));
    if (args.format === "text") print(reviewText(report, paint, args.boolean("verbose")));
    if (args.format === "markdown") print(markdown(digest));
    if (args.format === "github") print(annotations(digest));
    else if (process.env["GITHUB_ACTIONS"] === "true") printNote(annotations(digest));

    const chosen = await chosenDrafts(report.drafts, args, paint);
    const { written, notes } = await writeDrafts(session, chosen, { mayGrowBaseline: true });
    if (args.format === "json") print(jsonText({ ...report, written, notes: [...report.notes, ...notes] }));
    else (args.format === "text" ? print : printNote)(writtenText({ written, notes }, report.drafts.length));
    return code;
  },
};
