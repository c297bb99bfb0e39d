// === CHECKS ===
// id: check_scope_takes_the_lowest_rung
//   proves: scope_judges_only_its_contracts
//   call: self::a scope has the lowest rung of its own contracts
//   mutates: none
//   cleanup: none
// === END CHECKS ===
import t from "tap";
import { scopeOf } from "../../../src/session/status-scope.js";

t.test("a scope has the lowest rung of its own contracts", async (t) => {
  const contract = (id, file, rung, more = {}) => ({ id, file, line: 1, fields: {}, rung, ...more });
  const report: any = {
    contracts: [
      contract("top", "billing/a.ts", "mutation-verified", { fields: { class: "money" } }),
      contract("middle", "billing/b.ts", "test-backed"),
      contract("retired", "billing/c.ts", "implemented-prototype", { deprecated: true }),
      contract("low", "billing-old/a.ts", "implemented-prototype"),
    ],
    checks: [{ id: "check_top", file: "tests/a.test.ts", line: 1, fields: { proves: "top" } }],
    gaps: [],
  };
  const rungOf = (select, classes = []) => scopeOf("/project", report, { select, classes })?.rung;
  t.same(
    [
      rungOf([]),
      rungOf(["billing"]),
      rungOf(["top", "low"]),
      rungOf(["tests"]),
      rungOf(["billing"], ["money"]),
    ],
    [undefined, "test-backed", "implemented-prototype", "mutation-verified", "mutation-verified"],
  );
  t.throws(() => rungOf(["retired"]), /matches no live contract/);
  t.throws(() => rungOf(["low"], ["money"]), /matches no live contract/);
  report.gaps.push({ kind: "malformed-block", file: "billing/d.ts" });
  t.same([rungOf(["billing"]), rungOf(["top"])], ["implemented-prototype", "mutation-verified"]);
});
