// The tools that write to the project: declare and falsify.
import { z } from "zod";
import { declare } from "../../../commands/declare/declare.js";
import { falsify } from "../../../commands/falsify/falsify.js";
import { promiseFromEdit, tryOnSuite } from "../../../commands/falsify/from-edit.js";
import { UsageError } from "../../../model/usage-error.js";
import { falsifierFileOf } from "../../../mutation/falsifiers/names.js";
import { MOST_NESTED } from "../paging.js";
import { pathInRoot } from "../paths.js";
import { falsifierOf, findingsOf, resultOf } from "../items.js";
import type { Schemas } from "../schemas.js";
import type { AddTool } from "../tool.js";
import { trialOptionsFor } from "./executing.js";

// === CONTRACTS ===
// id: agent_never_grows_the_baseline
//   given: an MCP declare whose first check turns the other tests of its file into gaps
//   then: the baseline gains no line, and the result names those gaps
//   class: safety
// === END CONTRACTS ===

export function addWritingTools(add: AddTool, schemas: Schemas): void {
  const text = (description: string): z.ZodOptional<z.ZodString> =>
    z.string().optional().describe(description);
  const declaration = z.object({ id: z.string(), ...schemas.place });

  add({
    name: "declare",
    description:
      "Write a contract and the check that proves it, then run the check. To give a contract one more check, pass only `id` and `test`.",
    isReadOnly: false,
    input: {
      id: z.string().describe("the contract's id, in snake_case"),
      test: z.string().describe("FILE::CALL, the test, suite or class that proves it"),
      in: text("the source file that keeps the promise"),
      given: text("the situation"),
      then: text("what is promised in it"),
      class: text("the contract's class"),
      mutates: text("what the test changes, or none"),
      cleanup: text("how it puts that back, or none"),
    },
    output: {
      ok: z
        .boolean()
        .describe("the check passed, and no test became a gap; the files are written either way"),
      contract: declaration,
      check: declaration,
      files: z.array(z.string()),
      results: z.array(schemas.result),
      newGaps: z
        .array(schemas.finding)
        .describe(`the first ${MOST_NESTED} tests of the file that need declaring too`),
      notes: z.array(z.string()),
    },
    async work({ id, test, in: source, given, then, class: kind, mutates, cleanup }, { session, signal }) {
      const hasPromise = [source, given, then, kind].some((each) => each !== undefined);
      if (hasPromise && !(source && given && then))
        throw new UsageError("a contract needs `in`, `given` and `then`");
      const [file = "", ...call] = test.split("::");
      const promise = hasPromise
        ? { in: pathInRoot(session.root, source!), given: given!, then: then!, class: kind }
        : undefined;
      const named = [pathInRoot(session.root, file), ...call].join("::");
      const report = await declare(
        session,
        { id, promise, test: named, mutates, cleanup, mayGrowBaseline: false },
        { signal },
      );
      const newGaps = findingsOf({
        gaps: report.unrecorded.slice(0, MOST_NESTED),
        violations: [],
        warnings: [],
      });
      return { ...report, results: report.results.map(resultOf), newGaps };
    },
  });

  const edit = {
    file: z.string(),
    find: z.string().describe("literal text that occurs once in the file"),
    replace: z.string(),
  };
  add({
    name: "falsify",
    description:
      "Record the smallest edit that breaks one promise, and try it in a scratch copy. It is recorded even if the checks miss it: strengthen them then. Give `file`, `find` and `replace`, or `edits`, or `fromDiff`. With no `id`, it only names the tests that catch the edit. With a new `id`, `given` and `then`, it also writes the contract and its check, if a test catches the edit. This runs the project's tests.",
    isReadOnly: false,
    input: {
      id: text("the contract's id"),
      why: text("how the edit breaks the promise"),
      given: text("for a new id, the situation"),
      then: text("for a new id, what is promised in it"),
      ...z.object(edit).partial().shape,
      edits: z.array(z.strictObject(edit)).optional().describe("for an edit in several places"),
      fromDiff: z.boolean().optional().describe("take the working tree's unstaged changes"),
      also: z.array(z.string()).optional().describe("other contracts that the edit rightly breaks"),
      raises: text("the class of the exception that the broken code throws on purpose"),
    },
    output: {
      ok: z.boolean().describe("the checks caught it"),
      recorded: z.object(schemas.place).optional(),
      suite: z
        .object({
          status: schemas.falsifier.shape.status,
          message: z.string().optional(),
          catchers: z
            .array(z.object({ ...schemas.place, call: z.string().optional() }))
            .describe(`narrowest first; at most ${MOST_NESTED}`),
        })
        .optional()
        .describe("what all the project's tests made of it, unless a check caught it"),
      falsifier: schemas.falsifier.optional(),
      verified: z.boolean().describe("by all the contract's falsifiers"),
      whyNot: z.string().optional(),
      revert: z.array(z.string()).describe("with fromDiff, the files that still hold the edit"),
      notes: z.array(z.string()),
    },
    async work({ id, why, given, then, file, find, replace, edits, fromDiff, also, raises }, context) {
      const { root } = context.session;
      const single =
        file !== undefined && find !== undefined && replace !== undefined
          ? [{ file, find, replace }]
          : undefined;
      const isPartial = !single && (file ?? find ?? replace) !== undefined;
      if (isPartial || [single, edits, fromDiff].filter(Boolean).length !== 1)
        throw new UsageError("give `file`, `find` and `replace`, or else `edits`, or else `fromDiff`");
      if ((given ?? then) !== undefined && !(id && given && then))
        throw new UsageError("a new contract needs `id`, `given` and `then`");
      if (id !== undefined) pathInRoot(root, falsifierFileOf(id));
      const written = (single ?? edits)?.map((each) => ({ ...each, file: pathInRoot(root, each.file) }));
      const source = written ? { edits: written } : { fromDiff: true as const };
      const request = { why, also, raises, ...source };
      const options = { ...trialOptionsFor(context), onStep: context.report };
      const report = await (id === undefined
        ? tryOnSuite(context.session, source, options)
        : given && then
          ? promiseFromEdit(context.session, { ...request, id, given, then, mayGrowBaseline: false }, options)
          : falsify(context.session, { ...request, id }, options));
      const tried = "recorded" in report ? report.others : report;
      const suite = tried && { ...tried.verdict, catchers: tried.catchers.slice(0, MOST_NESTED) };
      if (!("recorded" in report))
        return { ok: report.ok, suite, verified: false, revert: [], notes: report.notes };
      const { falsifier, contract } = report;
      const verdict = { verified: contract?.verified ?? false, whyNot: contract?.whyNot };
      return { ...report, suite, falsifier: falsifier && falsifierOf(falsifier), ...verdict };
    },
  });
}
