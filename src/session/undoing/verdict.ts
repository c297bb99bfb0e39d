// Asks the suite whether it catches one edit, trying the likeliest tests first.
import type { FalsifierVerdict } from "../../model/mutation.js";
import { inconclusive } from "../../mutation/verifying/judge.js";
import { compiles, type TrialEdit } from "./edit.js";
import type { Catch, Reaction, ProjectSuite } from "./suite.js";
import type { SuiteTest } from "./tests.js";

const MOST_CONFIRMATIONS = 3;

export interface SuiteVerdict {
  /** `missed` means that every test which passes without the edit passes with it. */
  verdict: FalsifierVerdict;
  /** The confirmed one first. Empty unless it is caught. */
  catches: Catch[];
  /** Of the last stage that was run. */
  reaction?: Reaction;
}

/** Each stage is run only if no test of the one before caught the edit or crashed. The last holds every test that is to be asked. */
export async function verdictOn(
  edit: TrialEdit,
  stages: SuiteTest[][],
  suite: ProjectSuite,
): Promise<SuiteVerdict> {
  if (!(await compiles(edit, suite.context.sources)))
    return { verdict: inconclusive("does-not-compile", "the code does not compile with it"), catches: [] };
  const refused = new Map<SuiteTest, FalsifierVerdict>();
  let reaction!: Reaction;
  for (const tests of stages) {
    reaction = await suite.try(edit, tests);
    for (const found of reaction.catches) {
      if (refused.has(found.test) || refused.size === MOST_CONFIRMATIONS) continue;
      const verdict = await suite.confirm(edit, found);
      const others = reaction.catches.filter((each) => each !== found && !refused.has(each.test));
      if (verdict.status === "caught") return { verdict, catches: [found, ...others], reaction };
      refused.set(found.test, verdict);
    }
    if (reaction.crashes.length > 0) break;
  }
  return { verdict: withoutCatch(reaction, refused), catches: [], reaction };
}

function withoutCatch(
  { crashes, passed, isLoaded }: Reaction,
  refused: Map<SuiteTest, FalsifierVerdict>,
): FalsifierVerdict {
  for (const [{ check }, verdict] of refused)
    return verdict.status === "inconclusive"
      ? verdict
      : inconclusive("not-repeatable", `${check.id} failed with it among other tests, and passed alone`);
  if (crashes[0]) return inconclusive("crash", crashes[0].message);
  if (passed.length === 0) return inconclusive("not-tried", "no test passes here, so none could catch it");
  const message = isLoaded
    ? "every test passes with it"
    : 'no test loads the file; if they run a built copy, set "mutation.build" in msdmd.json';
  return { status: "missed", message };
}
