// Turborepo, which by default hands a task only the variables that it knows.
import { existsSync, readdirSync, readFileSync, statSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import type { TaskRunner } from "./task-runner.js";

// === CONTRACTS ===
// id: turbo_tasks_give_evidence
//   given: a command that runs the tests through turbo, which drops the variables that it does not know
//   then: the checks' results are recorded, with turbo.json as it was
//   class: correctness
// === END CONTRACTS ===

interface RunSummary {
  tasks: { taskId: string; task: string; command: string; directory?: string; cache: { status: string } }[];
}

export const turbo: TaskRunner = {
  name: "turbo",
  markers: ["turbo.json", "turbo.jsonc"],
  bypass: "TURBO_FORCE=true",

  // turbo passes on NODE_OPTIONS and every TURBO_ variable, and leaves them out of a task's hash.
  prepare(env) {
    const own = Object.entries(env).filter(([name, value]) => value !== process.env[name]);
    const preload = fileURLToPath(new URL("./child/turbo-preload.cjs", import.meta.url));
    return {
      ...env,
      NODE_OPTIONS: `--require ${JSON.stringify(preload)} ${env["NODE_OPTIONS"] ?? ""}`.trim(),
      TURBO_MSDMD_VARIABLES: JSON.stringify(Object.fromEntries(own)),
      TURBO_RUN_SUMMARY: "true",
    };
  },

  cachedTasks(workspace, since) {
    const runs = join(workspace, ".turbo/runs");
    return (existsSync(runs) ? readdirSync(runs) : [])
      .map((name) => join(runs, name))
      .filter((file) => statSync(file).mtimeMs >= since)
      .flatMap((file) => (JSON.parse(readFileSync(file, "utf8")) as RunSummary).tasks)
      .filter(({ cache }) => cache.status === "HIT")
      .map(({ taskId, task, command, directory = "" }) => ({
        id: taskId,
        folder: join(workspace, directory),
        description: `${task} ${command}`,
      }));
  },
};
