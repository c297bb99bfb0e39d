// The tools that execute the project's checks and record the evidence: run and verify.
import { z } from "zod";
import { mutate } from "../../../commands/mutate/mutate.js";
import { mutationProgress } from "../../../commands/mutate/progress.js";
import type { TrialOptions } from "../../../session/trials/try-contracts.js";
import { runProgress } from "../../../commands/run/progress.js";
import { MOST_NESTED, pageOf, type ResultPage, worstFirst } from "../paging.js";
import { selectorsInRoot } from "../paths.js";
import { findingsOf, resultOf, verdictOf } from "../items.js";
import type { Schemas } from "../schemas.js";
import type { AddTool, ToolContext } from "../tool.js";

export function addExecutingTools(add: AddTool, schemas: Schemas): void {
  const select = z
    .array(z.string())
    .optional()
    .describe("contract ids, check ids, files or folders (default: all)");
  const { limit } = schemas.pageRequest;
  const total = z
    .number()
    .describe("where this is more than the items, `status` and `explain` have the rest");

  add({
    name: "run",
    description: "Audit, then execute checks and record their results. This runs the project's tests.",
    isReadOnly: false,
    input: {
      select,
      changed: z.boolean().optional().describe("only the checks that have no fresh PASS"),
      limit,
    },
    output: {
      ok: z.boolean().describe("the checks passed, and the audit does too"),
      totals: z.record(z.string(), z.number()),
      findings: z.array(schemas.finding).describe(`the first ${MOST_NESTED} that fail the audit`),
      notes: z.array(z.string()),
      total,
      items: z.array(schemas.result).describe("worst first"),
    },
    async work(args, { session, signal, report }) {
      const progress = runProgress();
      const ran = await session.run({
        select: selectorsInRoot(await session.project(), args.select),
        changed: args.changed,
        signal,
        onEvent: (event) => report(progress(event)),
      });
      const results = worstFirst(ran.results, ["FAIL", "ERROR", "SKIP", "PASS"], ({ outcome }) => outcome);
      const findings = findingsOf(ran).filter(
        ({ severity }) => severity === "gap" || severity === "violation",
      );
      const { ok, totals, notes } = ran;
      return {
        ok,
        totals,
        notes,
        findings: findings.slice(0, MOST_NESTED),
        ...firstPage(results.map(resultOf), args.limit),
      };
    },
  });

  add({
    name: "verify",
    description:
      "Break each contract's promise by its falsifiers, in a scratch copy, and record whether its checks notice. This runs the project's tests.",
    isReadOnly: false,
    input: { select, limit },
    output: {
      ok: z.boolean(),
      notes: z.array(z.string()),
      total,
      items: z.array(schemas.verdict).describe("worst first"),
    },
    async work(args, context) {
      const chosen = selectorsInRoot(await context.session.project(), args.select);
      const { ok, notes, contracts } = await mutate(context.session, {
        select: chosen,
        quick: true,
        ...trialOptionsFor(context),
      });
      const verdicts = worstFirst(contracts, [false, true], ({ verified }) => verified);
      return { ok, notes, ...firstPage(verdicts.map(verdictOf), args.limit) };
    },
  });
}

export function trialOptionsFor({ signal, report }: ToolContext): TrialOptions {
  return { signal, onProgress: (progress) => report(mutationProgress(progress)) };
}

/** There is no cursor, since asking for a second page would run everything again. */
function firstPage<Item>(all: Item[], limit: number | undefined): Omit<ResultPage<Item>, "nextCursor"> {
  const { total, items } = pageOf(all, { limit });
  return { total, items };
}
