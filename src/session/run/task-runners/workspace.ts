// Follows a user's command through the project's task runners, and judges the checks that a cache answered for.
import { join } from "node:path";
import { Evidence } from "../../../evidence/evidence.js";
import { FRAMEWORKS } from "../../../frameworks/index.js";
import type { Check } from "../../../model/graph.js";
import { groupBy } from "../../../model/lists/group-by.js";
import type { CheckState } from "../../../model/reports/status.js";
import { nearestHolding } from "../../../project/root.js";
import type { Project } from "../../reading/project.js";
import { nx } from "./nx.js";
import type { CachedTask, TaskRunner } from "./task-runner.js";
import { turbo } from "./turbo.js";

// === CONTRACTS ===
// id: cached_task_needs_fresh_passes
//   given: a command whose test task is answered from a task runner's cache
//   then: the run passes if the task's checks have a fresh PASS, and otherwise fails and says how to bypass the cache
//   class: evidence
// === END CONTRACTS ===

/** What a cache did for the checks that the command did not run. */
export interface CacheVerdict {
  /** For each check of a cached task that has no fresh PASS, why it has no result. */
  reasons: Map<Check, string>;
  /** The checks whose fresh PASS stands in for the cached task. */
  covered: Set<Check>;
  isSound: boolean;
  notes: string[];
}

/** A check that has never run, or is skipped, may be no part of the cached task. */
const MAY_BE_OUTSIDE: CheckState[] = ["not-run", "skipped", "waived"];
const RUNS_TESTS = new RegExp(
  ["test|spec|unit|e2e|integration|coverage", ...FRAMEWORKS.map(({ name }) => `\\b${name}\\b`)].join("|"),
  "i",
);

export class TaskWorkspace {
  readonly #tools: { tool: TaskRunner; top: string }[];
  readonly #startedAt = Date.now();

  /** Make it before the command starts. */
  constructor(readonly project: Project) {
    this.#tools = [turbo, nx].flatMap((tool) => {
      const top = tool.markers.map((marker) => nearestHolding(marker, project.root)).find(Boolean);
      return top ? { tool, top } : [];
    });
  }

  prepare(env: NodeJS.ProcessEnv): NodeJS.ProcessEnv {
    return this.#tools.reduce((each, { tool }) => tool.prepare?.(each) ?? each, env);
  }

  /** `outputs` are the reports that the run is about to write. */
  judgeCached(notRun: Check[], outputs: string[] | undefined): CacheVerdict {
    const verdict: CacheVerdict = { reasons: new Map(), covered: new Set(), isSound: true, notes: [] };
    for (const { tool, top } of notRun.length > 0 ? this.#tools : []) {
      const tasks = this.#cachedTests(tool, top).sort((a, b) => b.folder.length - a.folder.length);
      if (tasks.length === 0) continue;
      const evidence = new Evidence(this.project);
      const [fresh, latest] = [new Set(evidence.withFreshPass(notRun, outputs)), evidence.latestResults()];
      const taskOf = ({ file }: Check): CachedTask | undefined =>
        tasks.find(({ folder }) => join(this.project.root, file).startsWith(join(folder, "/")));
      const wanting: string[] = [];
      for (const [task, checks] of groupBy(notRun, taskOf)) {
        if (!task) continue;
        const others = checks.filter((check) => !fresh.has(check));
        for (const check of checks) if (fresh.has(check)) verdict.covered.add(check);
        for (const check of others) verdict.reasons.set(check, `${tool.name}'s cache answered ${task.id}`);
        const isOwed = (check: Check): boolean => !MAY_BE_OUTSIDE.includes(latest.resultOf(check).state);
        if (others.length === checks.length || others.some(isOwed)) wanting.push(task.id);
      }
      if (wanting.length === 0) continue;
      verdict.isSound = false;
      verdict.notes.push(
        `${tool.name}'s cache answered ${wanting.join(", ")}, whose checks have no fresh PASS; to bypass the cache, run again with ${tool.bypass}`,
      );
    }
    if (verdict.covered.size > 0)
      verdict.notes.push(
        `a cache answered for ${verdict.covered.size} of the checks, and their fresh PASS stands`,
      );
    return verdict;
  }

  #cachedTests(tool: TaskRunner, top: string): CachedTask[] {
    try {
      return tool.cachedTasks(top, this.#startedAt).filter(({ description }) => RUNS_TESTS.test(description));
    } catch {
      // The tool is not installed, or has left no record that can be read. No check is then excused by its cache.
      return [];
    }
  }
}
