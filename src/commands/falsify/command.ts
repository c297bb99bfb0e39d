// msdmd falsify
import { jsonText } from "../../formats/json.js";
import { painter } from "../../formats/terminal.js";
import { listOf } from "../../model/declaration.js";
import { UsageError } from "../../model/usage-error.js";
import { interruptibly } from "../../output/interruption.js";
import { print, usesColour } from "../../output/print.js";
import { statusLine } from "../../output/status-line.js";
import { Session } from "../../session/session.js";
import type { Arguments, Command } from "../command.js";
import { TRIAL_FLAGS, trialOptionsOf } from "../mutate/flags.js";
import { mutationProgress } from "../mutate/progress.js";
import type { TrialOptions } from "../../session/trials/try-contracts.js";
import { VERBOSE_FLAG } from "../reporting.js";
import { falsify, type FalsifyRequest } from "./falsify.js";
import { refresh } from "./refresh.js";
import { suggest } from "./suggest.js";
import { falsifyText, refreshText, suggestionText } from "./text.js";

const DESCRIPTION = ["why", "also", "raises"];
/** Each way to use the command, with the other flags that it takes. */
const MODES: Record<string, string[]> = {
  refresh: [],
  suggest: [],
  mutant: DESCRIPTION,
  "from-diff": ["file", ...DESCRIPTION],
  find: ["file", "replace", ...DESCRIPTION],
};

export const command: Command = {
  positionals: "[ID]",
  flags: {
    file: {
      type: "list",
      value: "PATH",
      help: "the file to edit; repeat it with --find and --replace for more edits",
    },
    find: {
      type: "list",
      verbatim: true,
      value: "TEXT",
      help: "literal text that occurs exactly once in the file",
    },
    replace: { type: "list", verbatim: true, value: "TEXT", help: "what takes its place; may be empty" },
    why: { type: "string", value: "TEXT", help: "how the edit breaks the promise" },
    also: { type: "list", value: "ID", help: "another contract that it rightly breaks too" },
    raises: { type: "string", value: "CLASS", help: "the exception that the broken code throws on purpose" },
    "from-diff": { type: "boolean", help: "take the edit from the unstaged changes to source files" },
    suggest: { type: "boolean", help: "list mutants to choose from, and record nothing" },
    mutant: { type: "string", value: "MUTANT_ID", help: "record this mutant" },
    refresh: { type: "boolean", help: "mend the falsifiers that a refactoring has displaced" },
    ...TRIAL_FLAGS,
    ...VERBOSE_FLAG,
  },
  async run(args) {
    const mode = modeOf(args);
    const [session, paint, line] = [Session.open(args.root), painter(usesColour()), statusLine()];
    const show = <Report extends { ok: boolean }>(
      report: Report,
      textOf: (report: Report) => string,
    ): number => {
      print(args.format === "json" ? jsonText(report) : textOf(report));
      return report.ok ? 0 : 1;
    };
    if (mode === "refresh")
      return show(await refresh(session, args.positionals), (report) => refreshText(report, paint));
    const [id, extra] = args.positionals;
    if (id === undefined || extra !== undefined)
      throw new UsageError("falsify takes the id of one contract; quote any TEXT that has spaces");
    return interruptibly(async (signal) => {
      const options: TrialOptions = {
        ...trialOptionsOf(args),
        signal,
        onProgress: (progress) => line.show(mutationProgress(progress)),
      };
      if (mode === "suggest")
        return show(await suggest(session, id, options).finally(line.clear), (report) =>
          suggestionText(report, paint, args.boolean("verbose")),
        );
      return show(await falsify(session, requestOf(id, mode, args), options).finally(line.clear), (report) =>
        falsifyText(report, paint),
      );
    });
  },
};

function modeOf(args: Arguments): string {
  const mode = Object.keys(MODES).find(args.given);
  if (mode === undefined)
    throw new UsageError(
      "give the edit as --file F --find TEXT --replace TEXT --why TEXT, or use --from-diff, --suggest, --mutant or --refresh",
    );
  const stray = Object.entries(MODES)
    .flat(2)
    .find((flag) => flag !== mode && args.given(flag) && !MODES[mode]!.includes(flag));
  if (stray) throw new UsageError(`--${stray} does not go with --${mode}`);
  return mode;
}

function requestOf(id: string, mode: string, args: Arguments): FalsifyRequest {
  const described = {
    id,
    why: args.string("why"),
    also: args.list("also").flatMap(listOf),
    raises: args.string("raises"),
  };
  const [files, finds, replaces] = [args.list("file"), args.list("find"), args.list("replace")];
  if (mode === "mutant") return { ...described, mutant: args.string("mutant")! };
  if (mode === "from-diff") return { ...described, fromDiff: true, files };
  if (replaces.length !== finds.length || (files.length !== 1 && files.length !== finds.length))
    throw new UsageError("each --find needs a --replace, and a --file of its own unless all edit one file");
  return {
    ...described,
    edits: finds.map((find, at) => ({ file: files[at] ?? files[0]!, find, replace: replaces[at]! })),
  };
}
