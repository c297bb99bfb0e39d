import { readFileSync } from "node:fs";
import t from "tap";
import { Project } from "../support/project.js";
import { outcomes } from "./projects.js";

const payments = () => Project.copyOf("examples/payments").install("msdmd", "sql.js");

t.test("the payments example passes, and its model covers the ledger", async (t) => {
  const project = payments();
  const { status, results } = project.json(["run", "--timeout-scale", "5"]);
  t.strictSame(
    [status, outcomes(results)],
    [
      0,
      [
        "check_pays_once PASS",
        "check_lost_acknowledgement PASS",
        "check_sqlite_ledger PASS",
        "check_overlapping_retries PASS",
      ],
    ],
  );
  t.match(project.json(["pretense", "--runs", "10", "--coverage", "100"]), {
    status: 0,
    coverage: { percent: 100 },
  });
});

t.test("its checks notice a broken ledger, and the double charge", async (t) => {
  const project = payments();
  const edit = (file: string, from: string, to: string) =>
    project.write({ [file]: readFileSync(project.path(file), "utf8").replace(from, to) });
  edit("src/sqlite-ledger.ts", " AND NOT refunded", "");
  edit("src/checkout.ts", "keyFor = keyPerOrder", "keyFor = keyPerAttempt");
  edit("src/pay-button.ts", "this.#underWay.get(order) ?? ", "");
  const { results } = project.json(["run", "--seed", "1"]);
  t.strictSame(outcomes(results), [
    "check_pays_once PASS",
    "check_lost_acknowledgement FAIL assertion",
    "check_sqlite_ledger FAIL assertion",
    "check_overlapping_retries FAIL assertion",
  ]);
  t.match(results[1], { expected: "2500", actual: "5000" });
  t.match(
    results[3].message,
    /^pay-button: no order.*\n +lane 1 +\| lane 2\n[^]*\nclosest: +in the order [12], [12], /,
  );
  t.match(
    results[2].message,
    /result(\d+) = charge\([^]*refund\(result\1\.id\)[^]*total\('\w+'\) {2}<- fails here/,
  );
});
