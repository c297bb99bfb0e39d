// Runs a job on the project's whole suite, in scratch copies, and completes its report.
import type { Project } from "../reading/project.js";
import { inCopies, type TrialOptions } from "../trials/try-contracts.js";
import { ProjectSuite } from "./suite.js";

export interface SuiteOptions extends Pick<TrialOptions, "jobs" | "deny" | "timeoutScale" | "signal"> {
  /** Told what the job is doing, in a few words. */
  onStep?: ((step: string) => void) | undefined;
}

/** `work` fills in the report as it goes, so an interruption keeps what was found. The result has no secret in it. */
export function withSuite<Report extends { interrupted: boolean; notes: string[] }>(
  project: Project,
  options: SuiteOptions & Parameters<typeof inCopies>[1],
  report: Report,
  work: (suite: ProjectSuite) => Promise<void>,
): Promise<Report> {
  return inCopies(project, { ...options, remembers: false }, async (context, signal) => {
    const suite = new ProjectSuite(project, context);
    await work(suite).catch((error: unknown) => {
      if (!signal.aborted) throw error;
    });
    const notes = [...report.notes, ...suite.notes(), ...context.notes];
    return context.copies.settings.redact({ ...report, interrupted: signal.aborted, notes });
  });
}
