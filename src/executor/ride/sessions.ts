// `--isolation session`: starts the project's runner once on the jobs, and again only on those that it never got through.
import type { Attempt } from "../../model/execution.js";
import { groupBy } from "../../model/lists/group-by.js";
import { type Outcome, worstOf } from "../../model/outcome.js";
import { withProjectFrames } from "../frames.js";
import { type Job, type Report, type RunContext, setupBudgetMs, unstarted } from "../job.js";
import { describeExit, seconds, timedOut } from "../judge.js";
import { type Child, spawnChild } from "../process/child.js";
import type { Rider, Runtime } from "../runtime.js";
import { type Account, accountsOf, crash } from "./accounts.js";
import { follow, type RideEnding } from "./follow.js";
import type { LoggedFile } from "./log.js";
import type { Sightings } from "./sightings.js";

// === CONTRACTS ===
// id: session_outlives_a_hung_check
//   given: a session in which one check never returns
//   then: that check ends as ERROR timeout, and the others get their own verdicts from a new session
//   class: safety
// === END CONTRACTS ===

/**
 * `alone`: several were running when the runner died, so only a session of its own can say whose fault that was.
 * `uncollected`: the runner does not know it, so it runs as under `--isolation check`.
 */
type SessionVerdict = Attempt | "again" | "alone" | "uncollected";

export async function runSessions(
  runtime: Pick<Runtime, "rider" | "run">,
  jobs: Job[],
  context: RunContext,
  sightings: Sightings,
  report: Report,
): Promise<void> {
  const batches = [jobs];
  for (const batch of batches) {
    if (context.signal.aborted) return;
    const { ending, child } = await context.schedule(batch, () => runOnce(runtime.rider!, batch, context));
    sightings.add(ending.log);
    const verdicts = [...verdictsOf(batch, ending, runtime.rider!, context.signal.aborted)];
    for (const [job, verdict] of verdicts) {
      if (typeof verdict === "string") continue;
      const needsLog = verdict.output === "" && isUnexplained(verdict.outcome);
      report(job, { ...verdict, exit: ending.exit, ...(needsLog && { output: child.log.text() }) });
    }
    const those = (wanted: SessionVerdict): Job[] =>
      verdicts.flatMap(([job, verdict]) => (verdict === wanted ? job : []));
    const files = [...groupBy(those("uncollected"), ({ file }) => file).values()];
    await Promise.all(files.map((own) => runtime.run(own, false, report)));
    batches.push(
      ...[those("again"), ...those("alone").map((job) => [job])].filter((each) => each.length > 0),
    );
  }
}

/** An exception in the project's code explains itself, and the runner's output is mostly about other tests. */
function isUnexplained(outcome: Outcome): boolean {
  if (outcome.status !== "ERROR" || outcome.reason === "exception") return false;
  return outcome.reason !== "load" || !outcome.frames?.length;
}

async function runOnce(
  rider: Rider,
  jobs: Job[],
  context: RunContext,
): Promise<{ ending: RideEnding; child: Child }> {
  let child!: Child;
  const ending = await follow(
    {
      jobs,
      selects: true,
      stallLimitMs: setupBudgetMs(jobs, context),
      async start(variables) {
        ({ child } = spawnChild(
          await rider.launch(jobs, rider.attach({ ...context.env, ...variables })),
          context.groups,
        ));
        return { ended: child.ended, kill: () => void child.kill() };
      },
    },
    context,
  );
  return { ending, child };
}

function verdictsOf(
  jobs: Job[],
  ending: RideEnding,
  rider: Rider,
  isInterrupted: boolean,
): Map<Job, SessionVerdict> {
  const accounts = new Map(jobs.map((job) => [job, accountsOf(job, ending.log, ending.endedAt)]));
  const cutShort = jobs.filter((job) => accounts.get(job)!.some(({ kind }) => kind === "cut-short"));
  const hasFailure = [...accounts.values()].flat().some(isFailure);
  const isUnbuilt = (own: Account[]): boolean =>
    !!rider.isSilentUnlessBuilt && own.length === 0 && ending.stalledForMs === undefined;
  const isExplained = cutShort.length + ending.overdue.length > 0 || [...accounts.values()].some(isUnbuilt);
  const fault = isExplained ? undefined : faultOf(ending, hasFailure);

  const verdictOf = (job: Job, own: Account[]): SessionVerdict => {
    const attempts = own.flatMap((each) => ("attempt" in each ? each.attempt : []));
    const worst = attempts.length > 0 ? worstOf(attempts.map(({ outcome }) => outcome)) : undefined;
    const attempt = attempts.find(({ outcome }) => outcome === worst);
    const instead = (outcome: Outcome): Attempt => ({
      ...(attempt ?? unstarted(outcome)),
      outcome: withProjectFrames(outcome, ending.log.root),
    });
    if (ending.overdue.includes(job)) return instead(timedOut(job));
    if (own.some(isFailure)) return attempt!;
    if (isInterrupted)
      return own.length > 0 && own.every(({ kind }) => kind === "settled") ? attempt! : "again";
    if (cutShort.includes(job))
      return ending.overdue.length > 0 ? "again" : cutShort.length > 1 ? "alone" : attempt!;
    if (isUnbuilt(own) && ending.overdue.length === 0) return "uncollected";
    if (fault) return instead(fault);
    const ran = own.filter(({ kind }) => kind !== "missing");
    if (ran.length > 0 && ran.every(({ kind }) => kind === "settled")) return attempt!;
    if (own.length > 0 && ran.length === 0) return "uncollected";
    // A runner may stop at its first failure, or at a file that does not load.
    if (hasFailure || cutShort.length + ending.overdue.length > 0) return "again";
    const [why] = ran.flatMap((each) => ("why" in each ? each.why : []));
    if (why === undefined) return "uncollected";
    return instead({
      status: "ERROR",
      reason: "not-run",
      message: `${why}; see what its configuration, or a test marked only, leaves out`,
    });
  };
  return new Map(jobs.map((job) => [job, verdictOf(job, accounts.get(job)!)]));
}

/** What went wrong that no test can be blamed for, and so counts against all. */
function faultOf({ log, exit, stalledForMs }: RideEnding, hasFailure: boolean): Outcome | undefined {
  const runners = [...log.runners.values()];
  if (stalledForMs !== undefined)
    return {
      status: "ERROR",
      reason: "timeout",
      message: `the runner ran no test for ${seconds(stalledForMs)}: an import, a shared fixture or its own exit hangs`,
    };
  if (runners.length === 0)
    return crash(`the runner ${describeExit(exit)} having reported nothing; its output says why`);
  const troubles = runners.flatMap((each) => each.troubles);
  const trouble = runners.some(({ clocks }) => clocks.size > 0)
    ? undefined
    : troubles.find(({ file }) => file === undefined);
  if (trouble) return { ...crash(trouble.thrown.message), frames: trouble.thrown.frames };
  if (hasFailure) return undefined;
  if (
    runners.some(({ endedAt, files }) => endedAt === undefined && files.size > 0) ||
    runners.every(({ endedAt }) => endedAt === undefined)
  )
    return crash(`the runner ${describeExit(exit)} before it had finished`);
  const isExplained =
    troubles.length > 0 ||
    runners.some(({ files }) => [...files.values()].some(hasAnyFailure)) ||
    runners.every(({ clocks }) => clocks.size === 0);
  return exit.code === 0 || isExplained
    ? undefined
    : crash(`the runner ${describeExit(exit)} although no test failed; its output says why`);
}

function hasAnyFailure({ tests }: LoggedFile): boolean {
  return [...tests.values()].some(({ endings }) =>
    endings.some(
      ({ outcome }) => outcome.status !== "PASS" && (outcome.status !== "SKIP" || outcome.isExpectedFailure),
    ),
  );
}

function isFailure(account: Account): boolean {
  return (
    account.kind === "settled" &&
    (account.attempt.outcome.status === "FAIL" || account.attempt.outcome.status === "ERROR")
  );
}
