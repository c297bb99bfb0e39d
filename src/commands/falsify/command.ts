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
import { warnOfBrokenCode } from "../harvest/offer.js";
import { TRIAL_FLAGS, trialOptionsOf } from "../mutate/flags.js";
import { mutationProgress } from "../mutate/progress.js";
import { VERBOSE_FLAG } from "../reporting.js";
import { falsify, type FalsifyOptions } from "./falsify.js";
import { promiseFromEdit, tryOnSuite } from "./from-edit.js";
import type { GivenEdit } from "./given-edit.js";
import { refresh } from "./refresh.js";
import type { EditReport, FalsifyReport } from "./report.js";
import { suggest } from "./suggest.js";
import { editText, falsifyText, refreshText, suggestionText } from "./text.js";

const DESCRIPTION = ["why", "also", "raises"];
/** Each way to use the command, with the other flags that it takes. */
const MODES: Record<string, string[]> = {
  refresh: [],
  suggest: [],
  mutant: DESCRIPTION,
  "from-diff": ["file", ...DESCRIPTION],
  find: ["file", "replace", "given", "then", ...DESCRIPTION],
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
    given: { type: "string", value: "TEXT", help: "for a new ID: the situation that the promise is about" },
    then: { type: "string", value: "TEXT", help: "for a new ID: what is promised in it" },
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
    const needsId = ["suggest", "mutant", "given", "then", "also", "raises"].some(args.given);
    if ((id === undefined && needsId) || extra !== undefined)
      throw new UsageError("falsify takes the id of one contract; quote any TEXT that has spaces");
    const verbose = args.boolean("verbose");
    return interruptibly(async (signal) => {
      const options: FalsifyOptions = {
        ...trialOptionsOf(args),
        signal,
        onProgress: (progress) => line.show(mutationProgress(progress)),
        onStep: line.show,
      };
      if (mode === "suggest")
        return show(await suggest(session, id!, options).finally(line.clear), (report) =>
          suggestionText(report, paint, verbose),
        );
      return show(await startJob(session, id, args, options).finally(line.clear), (report) =>
        "recorded" in report ? falsifyText(report, paint) : editText(report, paint, verbose),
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

function startJob(
  session: Session,
  id: string | undefined,
  args: Arguments,
  options: FalsifyOptions,
): Promise<FalsifyReport | EditReport> {
  const [given, then, mutant] = ["given", "then", "mutant"].map((flag) => args.string(flag)?.trim());
  if ((given ?? then) !== undefined && !(given && then))
    throw new UsageError("a new contract needs both --given and --then");
  if (id === undefined || given) warnOfBrokenCode("this edit");
  if (id === undefined) return tryOnSuite(session, editOf(args), options);
  const described = {
    id,
    why: args.string("why"),
    also: args.list("also").flatMap(listOf),
    raises: args.string("raises"),
  };
  if (given && then)
    return promiseFromEdit(
      session,
      { ...described, ...editOf(args), given, then, mayGrowBaseline: true },
      options,
    );
  return falsify(session, { ...described, ...(mutant === undefined ? editOf(args) : { mutant }) }, options);
}

function editOf(args: Arguments): GivenEdit {
  const [files, finds, replaces] = [args.list("file"), args.list("find"), args.list("replace")];
  if (args.given("from-diff")) return { fromDiff: true, files };
  if (replaces.length !== finds.length || (files.length !== 1 && files.length !== finds.length))
    throw new UsageError("each --find needs a --replace, and a --file of its own unless all edit one file");
  return { edits: finds.map((find, at) => ({ file: files[at] ?? files[0]!, find, replace: replaces[at]! })) };
}
