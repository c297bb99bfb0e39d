// The user's job: learn which rung the evidence has earned, and what blocks the next.
import { existsSync, readFileSync, realpathSync, statSync } from "node:fs";
import { relative, resolve } from "node:path";
import { claimsIn } from "../evidence/claims.js";
import { summaryOf } from "../evidence/receipts/format.js";
import { contractStatuses, moduleStatuses, projectStanding } from "../evidence/rungs.js";
import { redacted, redactorFor } from "../evidence/secrets.js";
import { didYouMean } from "../model/lists/nearest.js";
import { isBelow, type Rung, RUNGS } from "../model/rung.js";
import {
  CHECK_STATES,
  type CheckStanding,
  type CheckStatus,
  type StatusReport,
} from "../model/reports/status.js";
import { UsageError } from "../model/usage-error.js";
import { decode } from "../project/decode.js";
import { scopeOf } from "./status-scope.js";
import { auditProject } from "./audit.js";
import { Evidence } from "../evidence/evidence.js";
import { type Project } from "./reading/project.js";
import { provesOnly } from "../evidence/results.js";

export interface StatusOptions {
  /** The rung that the project must have for `ok`. */
  require?: Rung | undefined;
  /** Files whose bracketed rungs must not be above the evidence. From the working directory, else from the root. */
  claims?: string[] | undefined;
  /** With `require`: ids and paths. Only the contracts that they name must have the rung. */
  select?: string[] | undefined;
  /** With `require`: only the contracts of these classes must have it. */
  classes?: string[] | undefined;
}

/** Computes rungs from the receipts and today's files, executing nothing. */
export function status(project: Project, options: StatusOptions): StatusReport {
  const required = options.require === undefined ? undefined : rungNamed(options.require);
  const report = statusOf(project);
  const claims = [...new Map(options.claims?.map((path) => readClaimed(path, project.root)))].flatMap(
    ([file, text]) => claimsIn(file, text, report),
  );
  const scope = scopeOf(project.root, report, options);
  const ok =
    !(required && isBelow(scope?.rung ?? report.rung, required)) && claims.every((claim) => claim.ok);
  return { ...report, ok, ...(required && { required }), claims };
}

export function statusOf(project: Project): StatusReport {
  const { closed, gaps, deprecated, modulesWithoutContracts, ...declared } = auditProject(project, {});
  const evidence = new Evidence(project);
  const standing = evidence.latestResults();
  // A receipt may be older than what is known of a secret, or come from a machine that did not have it.
  const shown = (each: CheckStanding): CheckStanding =>
    each.last?.message ? redacted(each, redactorFor(project.tree)) : each;
  const retired = new Set(deprecated);
  const checks = declared.checks.map((check): CheckStatus => ({
    ...check,
    ...(provesOnly(check, retired) ? { state: "deprecated" } : shown(standing.resultOf(check))),
  }));
  const contracts = contractStatuses({
    contracts: declared.contracts,
    checks,
    gaps,
    config: project.config,
    falsifiers: project.falsifiers,
    mutationOf: (id) => standing.mutationOf(id),
  });
  evidence.saveHashes();
  return {
    schemaVersion: 1,
    ok: true,
    ...projectStanding(contracts, gaps),
    closed,
    contracts,
    checks,
    modules: moduleStatuses(contracts),
    modulesWithoutContracts,
    gaps,
    totals: {
      contracts: tally(
        [...RUNGS, "deprecated"],
        contracts.map((each) => (each.deprecated ? "deprecated" : each.rung)),
      ),
      checks: tally(
        CHECK_STATES,
        checks.map(({ state }) => state),
      ),
    },
    receipts: standing.ledger.receipts.map(summaryOf).reverse(),
    unusableReceipts: standing.ledger.unusable.toReversed(),
    claims: [],
  };
}

/** With or without the brackets that rungs are written in. */
function rungNamed(text: string): Rung {
  const name = text.trim().replace(/^\[(.*)\]$/, "$1");
  const rung = RUNGS.find((each) => each === name.toLowerCase());
  if (rung) return rung;
  throw new UsageError(
    `"${text}" is not a rung${didYouMean(name, RUNGS) || `; the rungs are ${RUNGS.join(", ")}`}`,
  );
}

function readClaimed(path: string, root: string): [file: string, text: string] {
  const absolute = [resolve(path), resolve(root, path)].find(existsSync);
  if (absolute === undefined) throw new UsageError(`--claims names ${path}, which does not exist`);
  if (statSync(absolute).isDirectory())
    throw new UsageError(`--claims names ${path}, which is a folder; name its files`);
  const { text } = decode(readFileSync(absolute));
  if (text.includes("\0"))
    throw new UsageError(`${path} is binary, or in an encoding other than UTF-8, UTF-16 or Latin-1`);
  return [relative(root, realpathSync(absolute)), text];
}

function tally<Key extends string>(keys: readonly Key[], values: Key[]): Record<Key, number> {
  const counts = Object.fromEntries(keys.map((key) => [key, 0])) as Record<Key, number>;
  for (const value of values) counts[value]++;
  return counts;
}
