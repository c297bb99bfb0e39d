// === CHECKS ===
// id: check_approval_is_exact
//   proves: approval_covers_only_what_was_shown
//   call: self::a digest approves what was shown, and no more
//   mutates: tempdir
//   cleanup: tempdir_teardown
//
// id: check_bases_checks_run
//   proves: bases_checks_judge_new_code
//   call: self::a helper that is bent to fit new behaviour needs approval
//   mutates: tempdir
//   cleanup: tempdir_teardown
//
// id: check_bases_falsifiers_run
//   proves: bases_falsifiers_judge_new_checks
//   call: self::an easier falsifier does not hide a weaker check
//   mutates: tempdir
//   cleanup: tempdir_teardown
// === END CHECKS ===
import t from "tap";
import { committed, repository } from "../support/adoption.js";
import { contracts } from "../support/blocks.js";
import { falsifiers } from "../support/falsifiers.js";
import { schemaErrors } from "../support/schemas.js";
import { edited, findings, gate, HELPER, HIGHER_CAP, shop, SOURCE, TEST, without } from "./shop.js";

t.test("a digest approves what was shown, and no more", async (t) => {
  const waiving = (reason: string) => ({
    "msdmd.json": JSON.stringify({ waivers: { changes: { promise: reason } } }),
  });
  const project = committed(repository({ "a.js": contracts("//", "promise"), "msdmd.json": "{}" }));
  const report = gate(without(project, "a.js").write(waiving("it is obsolete")));
  t.same(findings(report), [
    "APPROVE contract-removed promise",
    "APPROVE waiver-added waivers.changes.promise",
  ]);
  const approval = ["--approve", `0123456789abcdef,msdmd:${report.approval.digest}`];
  const approved = gate(project.write({ "NOTES.md": "notes" }), ...approval);
  const later = gate(project.write(waiving("anything goes")), ...approval);
  t.same(
    [report, approved, later].map(({ status, verdict }) => `${status} ${verdict}`),
    ["1 needs-approval", "0 approved", "1 needs-approval"],
  );
});

t.test("a helper that is bent to fit new behaviour needs approval", async (t) => {
  const project = edited(
    shop(),
    [SOURCE, "25", "2500"],
    [HELPER, "equal(actual, expected)", "ok(actual >= expected)"],
  );
  t.same(findings(gate(project)), ["APPROVE behaviour-changed check_cap"]);
});

t.test("an easier falsifier does not hide a weaker check", async (t) => {
  const easier = falsifiers("promise", [SOURCE, "/ 10", "/ 5", { why: "the cap is too high" }]);
  const report = gate(edited(shop(HIGHER_CAP), [TEST, "  costs(fee(1000), 25);\n", ""]).write(easier));
  t.same(findings(report), ["APPROVE falsifier-lost promise"]);
  t.match(report.approval.items[0], {
    promises: [{ wording: "given: a large amount; then: the fee is capped" }],
    edits: [{ file: SOURCE, diff: /^\+ .*10, 26\)/m }],
  });
  t.same(schemaErrors("gate", report), []);
});
