// The user's job: see one contract or check whole.
import { gapFinder } from "../../evidence/rungs.js";
import { provenBy } from "../../model/declaration.js";
import { didYouMean } from "../../model/lists/nearest.js";
import type { Explanation } from "../../model/reports/status.js";
import { UsageError } from "../../model/usage-error.js";
import { statusOf } from "../../session/status.js";
import type { Session } from "../../session/session.js";

export async function explain(session: Session, id: string): Promise<Explanation> {
  const report = statusOf(await session.project());
  const namedContracts = report.contracts.filter((contract) => contract.id === id);
  const namedChecks = report.checks.filter((check) => check.id === id);
  if (namedContracts.length + namedChecks.length === 0) {
    const ids = [...report.contracts, ...report.checks].map((each) => each.id);
    throw new UsageError(`no contract or check has the id "${id}"${didYouMean(id, ids)}`);
  }
  const kind = namedContracts.length > 0 ? "contract" : "check";
  const claimed = new Set(namedChecks.flatMap(provenBy));
  const contracts =
    kind === "contract" ? namedContracts : report.contracts.filter((each) => claimed.has(each.id));
  const checks = kind === "contract" ? namedContracts[0]!.witnesses : namedChecks;
  return {
    schemaVersion: 1,
    id,
    kind,
    contracts,
    checks,
    gaps: gapFinder(report.gaps)([...namedContracts, ...checks]),
    unusableReceipts: report.unusableReceipts,
  };
}
