// Throwaway projects that hold a till with a choice of bugs, and its model.
import { checks, contracts } from "../support/blocks.js";
import { Project } from "../support/project.js";

export const TILL = `${contracts("//", "promise")}export class Till {
  #cents = 0;
  #bugs;
  constructor(...bugs) {
    this.#bugs = bugs;
  }
  add(cents) {
    this.#cents += cents;
    if (this.#bugs.includes("crashes") && this.#cents >= 30) throw new RangeError("full");
  }
  total() {
    while (this.#bugs.includes("loops") && this.#cents > 0);
    if (this.#bugs.includes("waits") && this.#cents > 0) return new Promise(() => setInterval(() => {}, 1000));
    return this.#bugs.includes("caps") ? Math.min(this.#cents, 9) : this.#cents;
  }
}
`;

const MODEL = `import { int, model } from "msdmd/pretense";
export const till = model({ name: "till" })
  .state(() => ({ cents: 0 }))
  .on("add", { args: [int({ min: 1, max: 50 })], update: (s, [cents]) => (s.cents += cents) })
  .on("total", { returns: (s) => s.cents });
`;

export const IMPORTS = `import { fuzz, model, oneOf, witness } from "msdmd/pretense";
import { Till } from "../src/till.js";
import { till } from "./till-model.js";
`;

/** A test file in which each of `declared` is a check. */
export function testFile(body: string, ...declared: Parameters<typeof checks>[1][]) {
  return `${IMPORTS}${body}\n${declared.length > 0 ? checks("//", ...declared) : ""}`;
}

export function tillProject(files: Record<string, string | Uint8Array>) {
  const base = {
    "package.json": '{ "type": "module" }',
    "msdmd.json": '{ "timeout": 120 }',
    "src/till.js": TILL,
    "tests/till-model.js": MODEL,
  };
  return new Project({ ...base, ...files }).install("msdmd");
}

export function outcomes(
  results: { id: string; outcome: string; reason?: string; error?: { reason: string } }[],
) {
  return results.map(({ id, outcome, reason, error }) =>
    `${id} ${outcome} ${reason ?? error?.reason ?? ""}`.trim(),
  );
}
