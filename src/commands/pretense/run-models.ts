// Runs each witness as a check of its own, which gives it the executor's process group and watchdog.
import { mkdtempSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { redacted, redactorFor } from "../../evidence/secrets.js";
import { Executor, type ExecutorOptions } from "../../executor/executor.js";
import { RUNNERS } from "../../frameworks/runners.js";
import type { Execution, ExecutionEvent } from "../../model/execution.js";
import type { Check } from "../../model/graph.js";
import type { ModelResult } from "./report.js";
import type { WitnessResult } from "../../pretense/fuzz/every-failure.js";
import type { Project } from "../../session/reading/project.js";
import type { RunnableWitness } from "./find-witnesses.js";

export interface ModelRun extends Pick<ExecutorOptions, "seed" | "signal" | "env"> {
  runs?: number | undefined;
  steps?: number | undefined;
  /** Seconds for each model. Default: what its CHECKS entry says, else the project's timeout. */
  timeout?: number | undefined;
  onEvent?: (event: ExecutionEvent) => void;
}

/** An interruption leaves some out. */
export async function runModels(
  project: Project,
  models: RunnableWitness[],
  scratch: string,
  run: ModelRun,
): Promise<ModelResult[]> {
  const { root, config } = project;
  const folder = mkdtempSync(join(scratch, "results-"));
  const resultFiles = new Map(
    models.map((model, at) => {
      const file = join(folder, `${at}.json`);
      return [checkFor(project, model, file, run), file];
    }),
  );
  const { seed, signal, env, onEvent } = run;
  // One at a time: a model need not declare what it mutates.
  const executor = new Executor(RUNNERS, { root, config, jobs: 1, seed, signal, env });
  const executions = await executor
    .run([...resultFiles.keys()], { isolation: "check", ...(onEvent && { onEvent }) })
    .finally(() => executor.close());
  return executions.map((execution) =>
    redacted(resultOf(execution, resultFiles.get(execution.check)!), redactorFor(project.tree)),
  );
}

function checkFor(
  { graph }: Project,
  { id, file, line, framework, reader }: RunnableWitness,
  resultFile: string,
  run: ModelRun,
): Check {
  const declared = graph.checks.find(
    (check) => check.file === file && check.target?.type === "function" && check.target.binding === id,
  );
  const fields = {
    requires: declared?.fields["requires"],
    timeout: run.timeout?.toString() ?? declared?.fields["timeout"],
  };
  const binding = reader.fuzzingCall(id, { runs: run.runs, steps: run.steps }, resultFile);
  return {
    id,
    file,
    line,
    fields: Object.fromEntries(
      Object.entries(fields).flatMap(([name, value]) => (value ? [[name, value]] : [])),
    ),
    target: { type: "function", name: id, binding, ...(framework && { framework }) },
  };
}

function resultOf({ check, outcome, durationMs, output }: Execution, resultFile: string): ModelResult {
  const { failures = [], ...fuzzed } = readResult(resultFile) ?? {};
  const hasResult = "name" in fuzzed;
  const error = errorOf(outcome, hasResult);
  return {
    id: check.id,
    file: check.file,
    line: check.line,
    outcome: failures.length > 0 ? "FAIL" : error ? "ERROR" : "PASS",
    durationMs,
    ...(hasResult && { fuzzed }),
    failures,
    ...(error && { error }),
    ...(output !== "" && { output }),
  };
}

function readResult(file: string): WitnessResult | undefined {
  try {
    return JSON.parse(readFileSync(file, "utf8")) as WitnessResult;
  } catch {
    // The process ended before it had written one.
    return undefined;
  }
}

/** Counterexamples come in the result file, so an assertion here is a hook's, and no verdict on the system. */
function errorOf(outcome: Execution["outcome"], hasResult: boolean): ModelResult["error"] {
  switch (outcome.status) {
    case "PASS":
      return hasResult ? undefined : { reason: "not-run", message: "the model left no result", frames: [] };
    case "SKIP":
      return { reason: "not-run", message: outcome.message, frames: [] };
    case "FAIL":
      return { reason: "exception", message: outcome.assertion.message, frames: outcome.assertion.frames };
    case "ERROR": {
      const message = outcome.message.replace(
        "raise its timeout, or --timeout-scale",
        "raise --timeout, or lower --runs",
      );
      return { reason: outcome.reason, message, frames: outcome.frames ?? [] };
    }
  }
}
