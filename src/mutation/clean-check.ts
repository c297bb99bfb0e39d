// One check as it runs on the unedited copy.
import { sharedSurfacesOf } from "../executor/surfaces.js";
import type { Config } from "../model/config.js";
import type { Check } from "../model/graph.js";
import type { JobContext } from "./context.js";
import type { RunRequest, ScratchRun } from "./scratch/runner.js";
import type { EditedFile } from "./text-edits.js";

export class CleanCheck {
  /** It has given two answers to one question, so none of its answers is evidence. */
  isFlaky = false;

  /** All in one batch, as `run` would have them. */
  static async runAll(checks: Check[], { copies, runs }: JobContext): Promise<Map<Check, CleanCheck>> {
    runs.clean += checks.length;
    const results = checks.length > 0 ? await copies.run({ checks, edits: [] }) : [];
    return new Map([...results].map(([check, clean]) => [check, new CleanCheck(check, clean)]));
  }

  private constructor(
    readonly check: Check,
    readonly clean: ScratchRun,
  ) {}

  get passes(): boolean {
    return this.clean.outcome.status === "PASS";
  }

  /** It touches nothing outside its memory, so a warm process can rehearse it. */
  get isContained(): boolean {
    const { everything, written } = this.clean.observed;
    return !everything && written.length === 0 && sharedSurfacesOf(this.check).length === 0;
  }

  mayRead(file: string): boolean {
    const { everything, read } = this.clean.observed;
    return everything || read.includes(file);
  }

  against(edits: EditedFile[]): RunRequest {
    return { checks: [this.check], edits };
  }
}

/** Why no edit can be tried. A skip that configuration waives, or `--deny` asked for, leaves it to the other checks. */
export function obstacleIn(own: Check[], ran: CleanCheck[], { waivers }: Config): string | undefined {
  if (own.length === 0) return "no check claims to prove it; declare one";
  const unresolved = own.find(({ target }) => !target);
  if (unresolved) return `the call of ${unresolved.id} does not resolve; \`msdmd audit\` says why`;
  const hasPass = ran.some(({ passes }) => passes);
  for (const { check, outcome } of ran.map(({ clean }) => clean)) {
    if (outcome.status === "PASS") continue;
    const isExcused =
      outcome.status === "SKIP" && (outcome.reason === "denied" || Object.hasOwn(waivers.skipped, check.id));
    if (isExcused && hasPass) continue;
    const [reason, message] =
      outcome.status === "FAIL"
        ? ["assertion", outcome.assertion.message]
        : [outcome.reason, outcome.message];
    return `${check.id} does not pass unmutated in the scratch copy (${outcome.status} ${reason}: ${firstLine(message)}); see \`msdmd run ${check.id}\``;
  }
  return undefined;
}

export function firstLine(message: string): string {
  return message.trim().split("\n")[0]!.slice(0, 300);
}
