// The user's job: judge a change by the promises, checks and falsifiers of the commit that it started from.
import { wordingOf } from "../../audit/against/contracts.js";
import { finding } from "../../audit/finding.js";
import { redacted, redactorFor } from "../../evidence/secrets.js";
import { provenBy } from "../../model/declaration.js";
import type { GateItem, GateReport } from "../../model/reports/gate.js";
import { totalsOf } from "../../model/reports/run.js";
import { CONFIG_FILE } from "../../project/root.js";
import { differencesFrom } from "../against/changes.js";
import type { Project } from "../reading/project.js";
import type { Executors } from "../run/executors.js";
import { baseCheckFindings } from "./base-checks.js";
import { type ProposedChange, openChange } from "./change.js";
import { CheckEdits } from "./check-edits.js";
import { declaredFindings } from "./declared.js";
import { falsifierFindings } from "./falsifiers.js";
import { digestOf, type GateFindings, type GateFinding, noFindings } from "./findings.js";
import type { GateOptions } from "./options.js";
import { runOwnChecks } from "./own-run.js";

type Judged = Pick<GateReport, "totals" | "falsifiers" | "notes"> & { parts: GateFindings[] };

/** Rejects where the command would exit 2. */
export async function gate(
  project: Project,
  executors: Executors,
  options: GateOptions,
): Promise<GateReport> {
  const startedAt = performance.now();
  const { against: ref, approve = [], signal } = options;
  const change = await openChange(ref, project);
  const { parts, ...counts } = await judge(change, executors, options).catch((error: unknown) => {
    if (!signal?.aborted) throw error;
    return interrupted();
  });
  const [complete, redact] = [withPromises(change), redactorFor(project.tree)];
  const itemOf = (item: GateFinding): GateItem => redacted(complete(item), redact);
  const failures = parts.flatMap((part) => part.failures).map(itemOf);
  const weakenings = parts.flatMap((part) => part.weakenings);
  const digest = digestOf(weakenings);
  const items = weakenings.map(({ state: _state, ...item }) => itemOf(item));
  const approval = items.length > 0 ? { digest, approved: approve.includes(digest), items } : null;
  const decision = approval?.approved ? "approved" : "needs-approval";
  const verdict = failures.length > 0 ? "failed" : approval ? decision : "passed";
  return {
    schemaVersion: 1,
    ok: verdict === "passed" || verdict === "approved",
    verdict,
    base: { ref, commit: change.base.commit },
    failures,
    approval,
    listed: parts.flatMap((part) => part.listed).map(itemOf),
    ...counts,
    durationMs: Math.round(performance.now() - startedAt),
    interrupted: !!signal?.aborted,
  };
}

async function judge(change: ProposedChange, executors: Executors, options: GateOptions): Promise<Judged> {
  // The comparison reads the job's files, so it comes before the command, which could put them back.
  const differences = await differencesFrom(change.base, change.now);
  const own = await runOwnChecks(change, executors, options);
  const edits = new CheckEdits(change, own);
  const ofChecks = await baseCheckFindings(change, own, edits, options);
  const ofFalsifiers = await falsifierFindings(change, own, options);
  return {
    parts: [
      { ...noFindings(), failures: own.failures },
      ofFalsifiers,
      ofChecks,
      declaredFindings(change, differences, edits),
    ],
    totals: totalsOf([...own.results.values()]),
    falsifiers: ofFalsifiers.counts,
    notes: own.notes,
  };
}

function interrupted(): Judged {
  const place = { id: "the gate", file: CONFIG_FILE, line: 1 };
  return {
    parts: [
      { ...noFindings(), failures: [finding("interrupted", place, "was interrupted", "run it again")] },
    ],
    totals: totalsOf([]),
    falsifiers: { tried: 0, caught: 0, unaffected: 0 },
    notes: [],
  };
}

/** A finding names a contract, a check, or a waiver of either. */
function withPromises({ before, now }: ProposedChange): (item: GateFinding) => GateItem {
  const [contracts, checks] = (["contracts", "checks"] as const).map(
    (kind) => new Map([...now.graph[kind], ...before.graph[kind]].map((entry) => [entry.id, entry])),
  );
  return (item) => {
    const id = item.id.replace(/^waivers\.\w+\./, "");
    const check = checks!.get(id);
    const concerned = (check ? provenBy(check) : [id]).flatMap((each) => contracts!.get(each) ?? []);
    return {
      ...item,
      promises: concerned.map((contract) => ({ id: contract.id, wording: wordingOf(contract) })),
    };
  };
}
