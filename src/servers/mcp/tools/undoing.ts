// The tools that undo changes to see what the tests notice: harvest and review.
import { z } from "zod";
import { writeDrafts } from "../../../commands/harvest/write.js";
import { CHANGE_STATUSES } from "../../../model/reports/review.js";
import { harvest } from "../../../session/undoing/harvest.js";
import { review } from "../../../session/undoing/review.js";
import { pageOf } from "../paging.js";
import type { Schemas } from "../schemas.js";
import type { AddTool } from "../tool.js";

export function addUndoingTools(add: AddTool, { place, pageRequest }: Schemas): void {
  const changes = z.array(z.object({ ...place, diff: z.string() })).describe("the edit that undoes it");
  const draft = z.object({
    id: z.string(),
    file: z.string(),
    given: z.string(),
    then: z.string(),
    test: z.object({ ...place, call: z.string() }),
    changes,
    assertion: z.object({ ...place, source: z.string() }),
  });
  const write = z
    .boolean()
    .optional()
    .describe("write every draft; then replace each hmmm in them with words");
  const outcome = { written: z.array(z.string()), notes: z.array(z.string()) };
  const commit = { commit: z.string(), subject: z.string() };

  add({
    name: "harvest",
    description:
      "Undo past commits on today's code. Where a commit's own tests catch that, it is a draft of a promise. A fix that can be undone while every test passes is unguarded, and needs a test. This runs the project's tests on its old bugs, and may take minutes.",
    isReadOnly: false,
    input: {
      range: z.string().optional().describe("commits, such as v1.0..HEAD (default: the last 300)"),
      write,
      limit: pageRequest.limit,
    },
    output: {
      total: z.object({ commits: z.number(), unguarded: z.number(), drafts: z.number() }),
      unguarded: z.array(
        z.object({
          ...commit,
          changes,
          skipped: z.array(z.object({ test: z.string(), why: z.string() })),
          isLoaded: z.boolean(),
        }),
      ),
      drafts: z.array(draft.extend(commit)),
      others: z.record(z.string(), z.number()).describe("how many commits were left out, by reason"),
      ...outcome,
    },
    async work({ range, write: isWritten, limit }, { session, signal, report }) {
      const found = await harvest(await session.project(), { range, signal, onStep: report });
      const { commits, unguarded, drafts } = found;
      const chosen = isWritten && !found.interrupted ? drafts : [];
      const { written, notes } = await writeDrafts(session, chosen, { mayGrowBaseline: false });
      // There is no cursor, since asking for a second page would run everything again.
      return {
        total: { commits, unguarded: unguarded.length, drafts: drafts.length },
        unguarded: pageOf(unguarded, { limit }).items,
        drafts: pageOf(drafts, { limit }).items,
        others: found.others,
        written,
        notes: [...found.notes, ...notes],
      };
    },
  });

  add({
    name: "review",
    description:
      "Undo each change of the working tree, and flag those without which every test still passes. It is advice: add a test for a flag only if the change alters behaviour. This runs the project's tests.",
    isReadOnly: false,
    input: {
      against: z.string().describe("the branch or commit that the change is to be merged into"),
      write,
    },
    output: {
      flags: z
        .array(z.object({ ...place, diff: z.string(), reason: z.string().optional() }))
        .describe("likeliest first"),
      changes: z.record(z.string(), z.number()).describe("how many have each status"),
      newTests: z.object({
        count: z.number(),
        without: z.string().describe("what they do without the changes: fail, pass, crash or not-judged"),
      }),
      ...outcome,
    },
    async work({ against, write: drafts }, { session, signal, report }) {
      const found = await review(await session.project(), { against, drafts, signal, onStep: report });
      const chosen = found.interrupted ? [] : found.drafts;
      const { written, notes } = await writeDrafts(session, chosen, { mayGrowBaseline: false });
      const counts = CHANGE_STATUSES.map(
        (each) => [each, found.changes.filter(({ status }) => status === each).length] as const,
      );
      return { ...found, changes: Object.fromEntries(counts), written, notes: [...found.notes, ...notes] };
    },
  });
}
