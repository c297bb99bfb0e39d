// The tools that report and execute nothing: audit, status and explain.
import { z } from "zod";
import { isUnder } from "../../../model/paths/folders.js";
import { explain } from "../../../commands/explain/explain.js";
import { provenBy } from "../../../model/declaration.js";
import { RUNGS } from "../../../model/rung.js";
import { declarationsNamed } from "../../../session/selection.js";
import { MOST_NESTED, pageOf } from "../paging.js";
import { pathInRoot, selectorsInRoot, unreadPaths } from "../paths.js";
import {
  checkOf,
  contractOf,
  findingsOf,
  resultOf,
  verdictOf,
  worstChecksFirst,
  worstContractsFirst,
} from "../items.js";
import type { Schemas } from "../schemas.js";
import type { AddTool } from "../tool.js";

export function addReadingTools(add: AddTool, schemas: Schemas): void {
  add({
    name: "audit",
    description:
      "Reconcile the contracts with the checks, and list the gaps, each with its place and remedy. Executes nothing.",
    isReadOnly: true,
    input: {
      paths: z
        .array(z.string())
        .optional()
        .describe("list only the findings in these files or folders; `ok` stays the project's"),
      ...schemas.pageRequest,
    },
    output: {
      ok: z.boolean().describe("the commit hook would pass"),
      closed: z.boolean().describe("there is no gap at all, not even in the baseline"),
      contracts: z.number(),
      checks: z.number(),
      unread: z.array(z.string()).describe("those of `paths` that were not read, of which this says nothing"),
      ...schemas.page(schemas.finding),
    },
    async work({ paths, ...page }, { session }) {
      const wanted = paths?.map((path) => pathInRoot(session.root, path));
      const unread = unreadPaths(await session.project(), wanted ?? []);
      const report = await session.audit();
      const findings = findingsOf(report).filter(
        ({ file }) => !wanted?.length || wanted.some((path) => isUnder(file, path)),
      );
      const { ok, closed, contracts, checks } = report;
      return {
        ok,
        closed,
        contracts: contracts.length,
        checks: checks.length,
        unread,
        ...pageOf(findings, page),
      };
    },
  });

  add({
    name: "status",
    description:
      "The rung that the recorded evidence has earned, for the project and each contract, and what blocks the next. Executes nothing.",
    isReadOnly: true,
    input: {
      select: z.array(z.string()).optional().describe("list only these ids, files or folders"),
      ...schemas.pageRequest,
    },
    output: {
      rung: z.enum(RUNGS).describe("the whole project's"),
      blockers: z.array(z.string()),
      totals: z.object({
        contracts: z.record(z.string(), z.number()),
        checks: z.record(z.string(), z.number()),
      }),
      ...schemas.page(schemas.contract),
    },
    async work({ select, ...page }, { session }) {
      const selectors = selectorsInRoot(await session.project(), select);
      const { rung, blockers, totals, contracts, checks } = await session.status();
      const named = selectors.flatMap((each) =>
        declarationsNamed(each, session.root, [...contracts, ...checks]),
      );
      const ids = new Set(named.flatMap((each) => [each.id, ...provenBy(each)]));
      const listed = worstContractsFirst(contracts.filter(({ id }) => selectors.length === 0 || ids.has(id)));
      return { rung, blockers, totals, ...pageOf(listed.map(contractOf), page) };
    },
  });

  add({
    name: "explain",
    description:
      "One contract or check whole: the promise, its checks with their last results, its falsifiers' verdict and its gaps. Executes nothing.",
    isReadOnly: true,
    input: { id: z.string(), ...schemas.pageRequest },
    output: {
      id: z.string(),
      kind: z.enum(["contract", "check"]),
      contracts: z.array(schemas.contract.extend({ verdict: schemas.verdict.optional() })),
      gaps: z.array(schemas.finding),
      ...schemas.page(schemas.check.extend({ last: schemas.result.optional() })),
    },
    async work({ id, ...page }, { session }) {
      const { kind, contracts, checks, gaps } = await explain(session, id);
      const listed = worstChecksFirst(checks).map((check) => ({
        ...checkOf(check),
        last: check.last && resultOf(check.last),
      }));
      return {
        id,
        kind,
        contracts: worstContractsFirst(contracts)
          .slice(0, MOST_NESTED)
          .map((each) => ({ ...contractOf(each), verdict: each.mutation && verdictOf(each.mutation) })),
        gaps: findingsOf({ gaps, violations: [], warnings: [] }).slice(0, MOST_NESTED),
        ...pageOf(listed, page),
      };
    },
  });
}
