// The tool that gives the gate's verdict on the working tree. Approval is a reviewer's, so it takes and shows no digest.
import { z } from "zod";
import type { GateItem } from "../../../model/reports/gate.js";
import { MOST_NESTED, pageOf } from "../paging.js";
import type { Schemas } from "../schemas.js";
import type { AddTool } from "../tool.js";

const WEIGHTS = ["fails", "needs-approval", "listed"] as const;

export function addGate(add: AddTool, schemas: Schemas): void {
  const item = schemas.finding.omit({ severity: true }).extend({
    weight: z.enum(WEIGHTS),
    promises: z.array(z.object({ id: z.string(), wording: z.string() })).describe(`at most ${MOST_NESTED}`),
    edits: z.array(z.object({ ...schemas.place, diff: z.string() })).optional(),
    said: z.string().optional(),
  });
  add({
    name: "gate",
    description:
      "Call this before you push: whether the change keeps the promises of the branch that it will be merged into. Only a reviewer can approve what needs approval. This runs the project's tests.",
    isReadOnly: false,
    input: {
      against: z.string().describe("the branch or commit that the change is to be merged into"),
      limit: schemas.pageRequest.limit,
    },
    output: {
      ok: z.boolean(),
      verdict: z.string().describe("passed, needs-approval or failed"),
      base: z.object({ ref: z.string(), commit: z.string() }),
      notes: z.array(z.string()),
      total: z.number(),
      items: z.array(item).describe("worst first"),
    },
    async work({ against, limit }, { session, signal, report }) {
      const judged = await session.gate({ against, signal, onStep: report });
      const { ok, verdict, base, notes, failures, approval, listed } = judged;
      const weighed = (weight: (typeof WEIGHTS)[number], all: GateItem[]): z.input<typeof item>[] =>
        all.map((each) => ({ ...each, weight, promises: each.promises.slice(0, MOST_NESTED) }));
      const all = [
        ...weighed("fails", failures),
        ...weighed("needs-approval", approval?.items ?? []),
        ...weighed("listed", listed),
      ];
      // There is no cursor, since asking for a second page would run everything again.
      const { total, items } = pageOf(all, { limit });
      return { ok, verdict, base, notes, total, items };
    },
  });
}
