// Weighs the language server after 100 edits and after 1,000.
import { once } from "node:events";
import { createInterface } from "node:readline";
import type { Figure, ServerSettings } from "./figure.js";
import { editedProject, typistIn } from "./typist.js";

const EDITS_IN_A_FILE = 10;
/** Loaded into the server: on a signal, it reports what is resident, and what a collection leaves of the heap. */
const SCALES = `data:text/javascript,process.on("SIGUSR2", () => {
  const { rss } = process.memoryUsage(); gc(); console.error(JSON.stringify([rss, process.memoryUsage().heapUsed]));
})`;

export async function memory({ files }: ServerSettings): Promise<Figure[]> {
  const typist = await typistIn(editedProject(files), ["--expose-gc", "--import", SCALES]);
  const reports = createInterface(typist.server.stderr);
  const weights: number[][] = [];
  // A file is opened, edited ten times, saved with the last edit and closed, and then comes the next.
  for (let edits = 1; edits <= 1000; edits++) {
    const [module, saves] = [
      Math.floor((edits - 1) / EDITS_IN_A_FILE) % (files / 2),
      edits % EDITS_IN_A_FILE === 0,
    ];
    await typist.edit(module, { saves });
    if (saves) await typist.close(module);
    if (edits !== 100 && edits !== 1000) continue;
    typist.server.kill("SIGUSR2");
    const [line] = (await once(reports, "line")) as [string];
    weights.push((JSON.parse(line) as number[]).map((bytes) => bytes / 2 ** 20));
  }
  await typist.leave();
  return ["resident memory", "live heap"].map((what, at) => ({
    work: `${what} after 1,000 edits`,
    ours: weights[1]![at]!,
    peer: "after 100",
    peers: weights[0]![at]!,
    unit: "MB",
    goal: 1.2,
  }));
}
