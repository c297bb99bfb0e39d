// === CHECKS ===
// id: check_reads_a_version
//   proves: reads_a_version
//   call: self::reads a version
//   mutates: none
//   cleanup: none
//
// id: check_refuses_other_text
//   proves: refuses_other_text
//   call: self::refuses other text
//   mutates: none
//   cleanup: none
//
// id: check_orders_releases
//   proves: orders_releases
//   call: self::orders releases
//   mutates: none
//   cleanup: none
//
// id: check_orders_previews
//   proves: orders_previews
//   call: self::orders previews
//   mutates: none
//   cleanup: none
//
// id: check_bumps_a_level
//   proves: bumps_a_level
//   call: self::bumps a level
//   mutates: none
//   cleanup: none
//
// id: check_meets_comparisons
//   proves: meets_comparisons
//   call: self::meets comparisons
//   mutates: none
//   cleanup: none
//
// id: check_meets_shorthands
//   proves: meets_shorthands
//   call: self::meets shorthands
//   mutates: none
//   cleanup: none
//
// id: check_picks_the_best
//   proves: picks_the_best
//   call: self::picks the best
//   mutates: none
//   cleanup: none
//
// id: check_finds_the_place
//   proves: finds_the_place
//   call: self::finds the place
//   mutates: none
//   cleanup: none
//
// id: check_measures_distance
//   proves: measures_distance
//   call: self::measures distance
//   mutates: none
//   cleanup: none
// === END CHECKS ===
import assert from "node:assert/strict";
import test from "node:test";
import { best, bump, compare, distance, format, insertionPoint, parse, satisfies } from "../src/versions.js";

test("reads a version", () => {
  assert.deepEqual(parse(" v1.20.3-rc.1 "), { major: 1, minor: 20, patch: 3, tags: ["rc", "1"] });
  assert.equal(format(parse("1.2.3")), "1.2.3");
  assert.equal(format(parse("1.2.3-a.b")), "1.2.3-a.b");
});

test("refuses other text", () => {
  assert.throws(() => parse("1.2"), RangeError);
  assert.throws(() => parse(12), /is a string/);
});

test("orders releases", () => {
  assert.equal(compare("1.10.0", "1.9.9"), 1);
  assert.equal(compare("1.2.3", "2.0.0"), -1);
  assert.equal(compare("1.2.3", "1.2.3"), 0);
});

test("orders previews", () => {
  const sorted = ["1.0.0-1", "1.0.0-a", "1.0.0-a.2", "1.0.0-a.11", "1.0.0-b", "1.0.0"];
  assert.deepEqual(sorted.toReversed().sort(compare), sorted);
});

test("bumps a level", () => {
  assert.equal(bump("1.2.3", "major"), "2.0.0");
  assert.equal(bump("1.2.3", "patch"), "1.2.4");
  assert.equal(bump("1.3.0-rc", "minor"), "1.3.0");
  assert.throws(() => bump("1.2.3", "huge"), RangeError);
});

test("meets comparisons", () => {
  assert.equal(satisfies("1.5.0", ">=1.5.0 <2.0.0"), true);
  assert.equal(satisfies("2.0.0", ">1.0.0 <2.0.0"), false);
  assert.equal(satisfies("3.0.0", "<=2.0.0 || 3.0.0"), true);
  assert.equal(satisfies("1.5.0-rc", "*"), false);
});

test("meets shorthands", () => {
  assert.equal(satisfies("1.9.0", "^1.2.3"), true);
  assert.equal(satisfies("0.3.0", "^0.2.3"), false);
  assert.equal(satisfies("1.3.0", "~1.2.3"), false);
  assert.equal(satisfies("1.2.2", "~1.2.3"), false);
});

test("picks the best", () => {
  assert.equal(best(["1.0.0", "1.4.0", "1.2.0", "2.0.0"], "<2.0.0"), "1.4.0");
  assert.equal(best(["1.0.0"], ">1.0.0"), null);
});

test("finds the place", () => {
  const sorted = ["1.0.0", "1.1.0", "1.2.0", "2.0.0"];
  assert.equal(insertionPoint(sorted, "1.1.5"), 2);
  assert.equal(insertionPoint(sorted, "3.0.0"), 4);
});

test("measures distance", () => {
  assert.deepEqual(distance("1.2.3", "1.5.0"), { level: "minor", steps: 3 });
  assert.deepEqual(distance("1.2.3", "1.2.3"), { level: "none", steps: 0 });
});
