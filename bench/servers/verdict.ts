// Times `msdmd watch` and `vitest --watch` in turns, from the save of one module to the verdict on its six tests.
import { type ChildProcess, spawn } from "node:child_process";
import { once } from "node:events";
import { appendFileSync, mkdirSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { createInterface } from "node:readline";
import { setTimeout as sleep } from "node:timers/promises";
import { vitestSuite } from "../ride/suites/vitest.js";
import { projectOf } from "../speed/generate.js";
import { CLI } from "../speed/row.js";
import { git, scratch } from "../speed/scratch.js";
import { type Figure, median, type ServerSettings } from "./figure.js";

interface Watcher {
  root: string;
  child: ChildProcess;
  passed(): Promise<void>;
}

/** Both tools start by running every test, so only this many modules have tests. The rest have no contract. */
const TESTED_MODULES = 10;
/** Long enough for either tool to be idle again. */
const PAUSE_MS = 2000;

export async function verdict({ files, rounds, isolation }: ServerSettings): Promise<Figure[]> {
  const watchers = [
    // A round that ran nothing has no PASS among its results.
    watcher(files, [CLI, "watch", "--format", "json", "--isolation", isolation], /"ok":true.*"PASS"/),
    watcher(files, ["node_modules/vitest/vitest.mjs", "--watch"], /PASS.*Waiting for file changes/),
  ];
  await Promise.all(watchers.map((each) => each.passed()));
  const times = watchers.map((): number[] => []);
  for (let save = 0; save < rounds; save++)
    for (const [at, each] of watchers.entries()) {
      await sleep(PAUSE_MS);
      const startedAt = performance.now();
      appendFileSync(join(each.root, "src/orders1.js"), `// save ${save}\n`);
      await each.passed();
      times[at]!.push(performance.now() - startedAt);
    }
  await Promise.all(watchers.map(({ child }) => (child.kill("SIGINT"), once(child, "exit"))));
  const [ours, peers] = times.map(median) as [number, number];
  return [
    { work: `watch --isolation ${isolation}`, ours, peer: "vitest --watch", peers, unit: "ms", goal: 1.2 },
  ];
}

function watcher(files: number, args: string[], passes: RegExp): Watcher {
  const root = projectWith(files);
  const env = { ...process.env, NO_COLOR: "1", XDG_CACHE_HOME: join(scratch, "cache") };
  const child = spawn(process.execPath, args, { cwd: root, env, stdio: ["ignore", "pipe", "inherit"] });
  const lines = createInterface(child.stdout)[Symbol.asyncIterator]();
  async function passed(): Promise<void> {
    for (let line = await lines.next(); !passes.test(String(line.value)); line = await lines.next())
      if (line.done || /"ok":false|FAIL/.test(line.value))
        throw new Error(`${args.join(" ")} did not pass: ${line.value}`);
  }
  return { root, child, passed };
}

function projectWith(files: number): string {
  const root = vitestSuite(TESTED_MODULES).create();
  const modules = Math.max(0, files - 2 * TESTED_MODULES);
  for (const [path, text] of projectOf({ languages: ["typescript"], modules, contracts: 0 })) {
    if (!path.startsWith("src/")) continue;
    mkdirSync(dirname(join(root, path)), { recursive: true });
    writeFileSync(join(root, path), text.replace(/^\/\/ ===.*\n/gm, ""));
  }
  git(root, "add", ".");
  return root;
}
