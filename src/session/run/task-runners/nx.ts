// Nx, which hands every variable to its tasks.
import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import type { TaskRunner } from "./task-runner.js";

interface LastRun {
  run: { startTime: string };
  tasks: { taskId: string; target: string; projectName: string; cacheStatus: string }[];
}

interface ProjectGraph {
  nodes: Record<string, { data: { root: string } }>;
}

/** Where nx keeps its files depends on its version and its settings, so it is asked. */
const PRINT_FOLDERS = `const { cacheDir, workspaceDataDirectory } = require("nx/src/utils/cache-directory");
JSON.stringify([cacheDir, workspaceDataDirectory])`;

export const nx: TaskRunner = {
  name: "nx",
  markers: ["nx.json"],
  bypass: "NX_SKIP_NX_CACHE=true",

  cachedTasks(workspace, since) {
    const printed = execFileSync(process.execPath, ["-p", PRINT_FOLDERS], { cwd: workspace, stdio: "pipe" });
    const [cache, data] = JSON.parse(String(printed)) as [string, string];
    const { run, tasks } = JSON.parse(readFileSync(join(cache, "run.json"), "utf8")) as LastRun;
    const cached = tasks.filter(({ cacheStatus }) => cacheStatus.endsWith("hit"));
    if (Date.parse(run.startTime) < since || cached.length === 0) return [];
    const { nodes } = JSON.parse(readFileSync(join(data, "project-graph.json"), "utf8")) as ProjectGraph;
    return cached.map(({ taskId, target, projectName }) => ({
      id: taskId,
      folder: join(workspace, nodes[projectName]!.data.root),
      description: target,
    }));
  },
};
