// === CHECKS ===
// id: check_older_test_guards
//   proves: unguarded_means_the_whole_suite_passes
//   call: self::a fix that only an older test notices is not unguarded
//   mutates: none
//   cleanup: none
//
// id: check_drafts_spare_each_other
//   proves: draft_makes_no_falsifier_blunt
//   call: self::of two fixes where undoing one fails the test of both, one is a draft
//   mutates: none
//   cleanup: none
//
// id: check_missing_name_pins_nothing
//   proves: missing_name_pins_nothing
//   call: self::a new function is not pinned by being called
//   mutates: none
//   cleanup: none
//
// id: check_uncaught_edit_declares_nothing
//   proves: uncaught_edit_declares_nothing
//   call: self::a new promise whose edit no test catches is not written
//   mutates: none
//   cleanup: none
// === END CHECKS ===
import t from "tap";
import { Road, SOURCE } from "../support/history.js";

t.test("a fix that only an older test notices is not unguarded", async (t) => {
  const road = new Road();
  road.test("an early test of long lorries", 'valueOf()["to" + "ll"](9)', 20);
  road.commit("Describe the cap");
  road.edit("axles * 3", "Math.min(axles * 3, 20)").test("a car pays for two axles", "toll(2)", 6);
  road.commit("Fix the toll of long lorries");
  const { unguarded, drafts, others } = road.project.json(["harvest", "HEAD~1.."]);
  t.strictSame([unguarded, drafts, others], [[], [], { guarded: 1 }]);
});

t.test("of two fixes where undoing one fails the test of both, one is a draft", async (t) => {
  const road = new Road();
  road
    .edit("text.toUpperCase()", "text.toUpperCase() + exports.toll(0)")
    .test("a plate shows the base toll", 'plate("a")', "A1");
  road.commit("Fix plates");
  road.edit("axles * 3", "axles * 3 + 1").test("the toll has a base", "toll(2)", 7);
  const newer = road.commit("Fix the base toll");
  const { drafts, others } = road.project.json(["harvest", "HEAD~2.."]);
  t.strictSame([drafts.map(({ commit }) => commit), others], [[newer], { blunt: 1 }]);
});

t.test("a new function is not pinned by being called", async (t) => {
  const road = new Road();
  road
    .edit("exports.lanes =", "exports.speed = () => 80;\n\nexports.lanes =")
    .test("has a speed", "speed()", 80);
  const { changes, newTests } = road.project.json(["review", "--against", "HEAD"]);
  t.strictSame(
    [changes.map(({ status }) => status), newTests],
    [["entangled"], { count: 1, without: "crash" }],
  );
});

t.test("a new promise whose edit no test catches is not written", async (t) => {
  const road = new Road();
  road.test("a free ride", "toll(0)", 0).commit("Test");
  const edit = ["--file", SOURCE, "--find", "* 3", "--replace", "* 4"];
  const { status, stdout } = road.project.msdmd([
    "falsify",
    "by_axle",
    "--given",
    "a car",
    "--then",
    "it pays 6",
    ...edit,
  ]);
  t.strictSame([status, road.changed()], [1, ""]);
  t.match(stdout, /^MISSED[^]*nothing was written: .*given a car, it pays 6/);
});
