// npx tsx bench/vitest-watch.ts [--saves N] [--isolation MODE]
// Times `msdmd watch` and `vitest --watch` from the save of one module to the verdict on its six tests.
import { type ChildProcess, spawn } from "node:child_process";
import { once } from "node:events";
import { appendFileSync } from "node:fs";
import { join } from "node:path";
import { createInterface } from "node:readline";
import { setTimeout } from "node:timers/promises";
import { fileURLToPath } from "node:url";
import { parseArgs } from "node:util";
import { vitestSuite } from "./ride/suites/vitest.js";

interface Watcher {
  root: string;
  child: ChildProcess;
  verdict(this: void): Promise<void>;
  times: number[];
}

const TARGET = 1.2;
/** Long enough for either tool to be idle again. */
const PAUSE_MS = 1500;
const CLI = fileURLToPath(new URL("../dist/cli.js", import.meta.url));

const { values } = parseArgs({
  options: { saves: { type: "string", default: "7" }, isolation: { type: "string", default: "file" } },
});
const watchers = [
  watcher([CLI, "watch", "--format", "json", "--isolation", values.isolation], /"ok":true/),
  watcher(["node_modules/vitest/vitest.mjs", "--watch"], /PASS.*Waiting for file changes/),
];
await Promise.all(watchers.map(({ verdict }) => verdict()));
for (let save = 0; save < Number(values.saves); save++)
  for (const { root, verdict, times } of watchers) {
    await setTimeout(PAUSE_MS);
    const startedAt = performance.now();
    appendFileSync(join(root, "src/orders1.js"), `// save ${save}\n`);
    await verdict();
    times.push(performance.now() - startedAt);
  }
for (const { child } of watchers) child.kill("SIGINT");
await Promise.all(watchers.map(({ child }) => once(child, "exit")));

const [ours, theirs] = watchers.map(({ times }) => times.toSorted((a, b) => a - b)[times.length >> 1]!);
const ratio = ours! / theirs!;
console.log(`msdmd ${ours!.toFixed(0)} ms, vitest ${theirs!.toFixed(0)} ms: ${ratio.toFixed(2)}×; the target is ${TARGET}`);
process.exitCode = ratio <= TARGET ? 0 : 1;

function watcher(args: string[], passed: RegExp): Watcher {
  const root = vitestSuite(3).create();
  const child = spawn(process.execPath, args, { cwd: root, stdio: ["ignore", "pipe", "inherit"] });
  const lines = createInterface(child.stdout)[Symbol.asyncIterator]();
  const verdict = async (): Promise<void> => {
    for (let line = await lines.next(); !passed.test(String(line.value)); line = await lines.next())
      if (line.done) throw new Error(`${args.join(" ")} ended without a verdict`);
  };
  return { root, child, verdict, times: [] };
}
