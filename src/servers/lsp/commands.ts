// The commands that a user gives from the editor. Nothing else in the language server executes the project's code.
import { falsify } from "../../commands/falsify/falsify.js";
import { falsifyText } from "../../commands/falsify/text.js";
import { mutate } from "../../commands/mutate/mutate.js";
import { mutationProgress } from "../../commands/mutate/progress.js";
import type { TrialOptions } from "../../session/trials/try-contracts.js";
import { count, painter } from "../../formats/terminal.js";
import { failsRun } from "../../model/reports/run.js";
import type { Session } from "../../session/session.js";

export interface EditorJob {
  session: Session;
  id: string;
  /** For a falsifier: how the edit breaks the promise. */
  why: string | undefined;
  signal: AbortSignal;
  report(percentage: number, message: string): void;
}

export interface JobAnswer {
  ok: boolean;
  message: string;
}

export const EDITOR_COMMANDS = {
  run: { title: "Running the checks of", work: runChecks },
  verify: { title: "Verifying", work: verify },
  falsify: { title: "Recording a falsifier of", work: recordFalsifier },
};

export type EditorCommand = keyof typeof EDITOR_COMMANDS;

async function runChecks({ session, id, signal, report }: EditorJob): Promise<JobAnswer> {
  let [planned, finished] = [0, 0];
  const { ok, results, totals, notes, gaps, violations } = await session.run({
    select: [id],
    signal,
    onEvent(event) {
      if (event.type === "planned") planned = event.checks;
      if (event.type === "finished") finished++;
      report((100 * finished) / (planned || 1), `${finished} of ${count(planned, "check")}`);
    },
  });
  const failure = results.find(failsRun);
  const open = gaps.filter(({ baselined }) => !baselined).length + violations.length;
  const sentences = [
    `${id}: ${totals.PASS} passed, ${totals.FAIL} failed, ${count(totals.ERROR, "error")}, ${totals.SKIP} skipped`,
    ...(failure ? [`${failure.id}: ${failure.message.split("\n", 1)[0]}`] : []),
    ...(open > 0 ? [`the audit has ${count(open, "finding")}`] : []),
    ...notes,
  ];
  return { ok, message: sentences.join("; ") };
}

async function verify(job: EditorJob): Promise<JobAnswer> {
  const { ok, contracts, notes } = await mutate(job.session, {
    select: [job.id],
    quick: true,
    ...trialsOf(job),
  });
  const verdicts = contracts.map(({ id, verified, whyNot }) =>
    verified ? `${id} is verified` : `${id} is not verified: ${whyNot}`,
  );
  return { ok, message: [...verdicts, ...notes].join("; ") };
}

async function recordFalsifier(job: EditorJob): Promise<JobAnswer> {
  const report = await falsify(job.session, { id: job.id, why: job.why, fromDiff: true }, trialsOf(job));
  return { ok: report.ok, message: falsifyText(report, painter(false)).trimEnd() };
}

function trialsOf({ signal, report }: EditorJob): TrialOptions {
  return {
    signal,
    onProgress: (progress) =>
      report((100 * progress.tried) / (progress.planned || 1), mutationProgress(progress)),
  };
}
