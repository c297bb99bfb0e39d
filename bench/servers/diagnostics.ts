// Times the language server from an edit to its diagnostics, in turns with an audit that has no cache.
import { setTimeout as sleep } from "node:timers/promises";
import { measure } from "../speed/measure.js";
import { auditOf, NO_CACHE } from "../speed/row.js";
import { type Figure, median, type ServerSettings } from "./figure.js";
import { editedProject, typistIn } from "./typist.js";

/** Long enough for the server to be idle again. */
const PAUSE_MS = 1500;

export async function diagnostics({ files, rounds }: ServerSettings): Promise<Figure[]> {
  const root = editedProject(files);
  const audit = auditOf(root, files / 2);
  const typist = await typistIn(root);
  const [typed, saved, cold, cached]: [number[], number[], number[], number[]] = [[], [], [], []];
  for (let round = 0; round <= rounds; round++) {
    // Each pair of edits breaks a claim and mends it, so the audits find a closed graph.
    for (const saves of [false, false, true, true]) {
      await sleep(PAUSE_MS);
      const startedAt = performance.now();
      await typist.edit(round, { saves });
      // The first round waits for the first reading of the project.
      if (round > 0) (saves ? saved : typed).push(performance.now() - startedAt);
    }
    await sleep(PAUSE_MS);
    if (round === 0) continue;
    cold.push(1000 * measure({ ...audit, env: NO_CACHE }).seconds);
    cached.push(1000 * measure(audit).seconds);
  }
  await typist.leave();
  const ofCold = { peer: "audit with no cache", peers: median(cold), unit: "ms" } as const;
  return [
    { work: "an unsaved edit", ours: median(typed), ...ofCold, goal: 0.1 },
    { work: "an edit that is saved at once", ours: median(saved), ...ofCold, goal: 0.1 },
    {
      work: "an unsaved edit",
      ours: median(typed),
      peer: "audit with its cache",
      peers: median(cached),
      unit: "ms",
    },
  ];
}
