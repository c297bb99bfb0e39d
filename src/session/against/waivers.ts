// Sorts refused changes into those that `waivers.changes` gives a reason for, and those that fail the audit.
import type { Comparison } from "../../model/reports/audit.js";
import type { Finding } from "../../model/graph.js";
import { matcher } from "../../project/roles.js";
import { CONFIG_FILE } from "../../project/root.js";

type Reasons = Record<string, string>;

/** These name one event, which cannot happen again. */
const SINGULAR = new Set(["contract-removed", "contract-deprecated", "baseline-grew"]);

/**
 * A waiver names a change by its id, or many by their file, folder or glob. Unless it names one event, it counts only
 * in the change that brings it: one waiver for the baseline would otherwise let it grow for ever.
 */
export function applyWaivers(
  refused: Finding<string>[],
  before: Reasons,
  now: Reasons,
): { violations: Finding<string>[]; waived: Comparison["waived"]; used: Set<string> } {
  const reasoned = new Map(Object.entries(now).filter(([, reason]) => isReason(reason)));
  const brought = [...reasoned.keys()].filter((key) => key.trim() !== "" && before[key] !== now[key]);
  const globs = brought.map((key) => ({ key, covers: matcher([key]) }));
  const keyFor = ({ kind, id, file }: Finding<string>): string | undefined =>
    (SINGULAR.has(kind) ? reasoned.has(id) : brought.includes(id))
      ? id
      : globs.find(({ key, covers }) => key === file || covers(file))?.key;

  const [violations, waived, used] = [[] as Finding<string>[], [] as Comparison["waived"], new Set<string>()];
  for (const each of refused) {
    const key = keyFor(each);
    const waiver = `{"waivers": {"changes": {${JSON.stringify(each.id)}: "…"}}}`;
    if (key === undefined)
      violations.push({ ...each, remedy: `${each.remedy}, or give the reason in ${CONFIG_FILE}: ${waiver}` });
    else {
      waived.push({ ...each, reason: reasoned.get(key)! });
      used.add(key);
    }
  }
  return { violations, waived, used };
}

function isReason(text: string): boolean {
  return /[\p{L}\p{N}]/u.test(text) && !/^\W*(?:hm+|todo|tbd|fixme|n\/a|none|reason)\W*$/i.test(text);
}
