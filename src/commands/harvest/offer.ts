// What the commands that try edits on the whole suite share: their flags, their warning, and the offer of each draft.
import { asText, type Paint } from "../../formats/terminal.js";
import type { PromiseDraft } from "../../model/reports/harvest.js";
import { isTerminal, printNote } from "../../output/print.js";
import { hasTerminal, withQuestions } from "../../output/questions.js";
import type { Arguments, Flag } from "../command.js";
import { TRIAL_FLAGS } from "../mutate/flags.js";
import { draftLines } from "./text.js";

export const UNDOING_FLAGS: Record<string, Flag> = {
  deny: {
    ...TRIAL_FLAGS["deny"]!,
    help: "leave out tests that mutate this surface, or do not say what they mutate",
  },
  "timeout-scale": TRIAL_FLAGS["timeout-scale"]!,
};

export function warnOfBrokenCode(what: string): void {
  if (isTerminal(2))
    printNote(
      `The project's tests will run on ${what}, in a scratch copy. What they do outside it, as to a database, is real.\n`,
    );
}

/** Every draft with `--write`, those that the person picks on a terminal, and otherwise none. */
export async function chosenDrafts(
  drafts: PromiseDraft[],
  args: Arguments,
  paint: Paint,
): Promise<PromiseDraft[]> {
  if (args.boolean("write")) return drafts;
  if (args.format !== "text" || !hasTerminal() || !isTerminal(1)) return [];
  return withQuestions(async (ask) => {
    const chosen: PromiseDraft[] = [];
    for (const [at, draft] of drafts.entries()) {
      printNote(`\n${asText(draftLines(draft, paint))}`);
      const answer =
        (await ask(`Write it? (${at + 1} of ${drafts.length}) [y]es, [N]o, [a]ll, [q]uit: `)) ?? "q";
      if (/^q/i.test(answer)) break;
      if (/^a/i.test(answer)) return [...chosen, ...drafts.slice(at)];
      if (/^y/i.test(answer)) chosen.push(draft);
    }
    return chosen;
  });
}
