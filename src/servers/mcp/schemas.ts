// The schemas that several tools share. They are fields of a class, so that the schema library loads only with the server.
import { z } from "zod";
import { RUNGS } from "../../model/rung.js";
import { CHECK_STATES } from "../../model/reports/status.js";
import { MOST_NESTED, USUAL_LIMIT } from "./paging.js";

export class Schemas {
  readonly #text = z.string().optional();
  readonly place = { file: z.string(), line: z.number() };

  readonly pageRequest = {
    cursor: this.#text.describe("the nextCursor of the page before"),
    limit: z.number().int().min(1).max(100).optional().describe(`items on a page (default ${USUAL_LIMIT})`),
  };

  readonly finding = z.object({
    severity: z.enum(["gap", "violation", "warning", "baselined"]),
    kind: z.string(),
    id: z.string(),
    ...this.place,
    message: z.string(),
    remedy: z.string(),
  });

  readonly result = z.object({
    id: z.string(),
    ...this.place,
    outcome: z.enum(["PASS", "FAIL", "ERROR", "SKIP"]),
    reason: this.#text,
    message: this.#text,
    expected: this.#text,
    actual: this.#text,
    at: z.object(this.place).optional().describe("where it failed"),
    stale: this.#text,
  });

  readonly check = z.object({
    id: z.string(),
    ...this.place,
    call: this.#text,
    state: z.enum(CHECK_STATES),
    environments: z
      .array(z.object({ environment: z.string(), state: z.enum(CHECK_STATES) }))
      .optional()
      .describe(`worst first; at most ${MOST_NESTED}`),
    note: this.#text.describe("what its pass leaves out, such as skipped cases"),
  });

  readonly contract = z.object({
    id: z.string(),
    ...this.place,
    given: this.#text,
    then: this.#text,
    rung: z.enum(RUNGS),
    deprecated: z.boolean().optional(),
    blockers: z.array(z.string()).describe(`what keeps it from the next rung; at most ${MOST_NESTED}`),
  });

  readonly falsifier = z.object({
    ...this.place,
    why: z.string(),
    status: z.enum(["caught", "missed", "inconclusive"]),
    check: this.#text,
    blunt: this.#text,
    message: this.#text,
    diff: z.string(),
  });

  readonly verdict = z.object({
    id: z.string(),
    verified: z.boolean(),
    whyNot: this.#text,
    stale: this.#text,
    falsifiers: z.array(this.falsifier).describe(`worst first; at most ${MOST_NESTED}`),
  });

  page<Item extends z.ZodType>(
    item: Item,
  ): { total: z.ZodNumber; items: z.ZodArray<Item>; nextCursor: z.ZodOptional<z.ZodString> } {
    return { total: z.number(), items: z.array(item).describe("worst first"), nextCursor: this.#text };
  }
}
