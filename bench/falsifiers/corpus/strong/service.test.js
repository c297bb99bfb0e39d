import assert from "node:assert/strict";
import test from "node:test";
import { limiter } from "../src/limiter.js";
import { store } from "../src/uploads.js";

test("test_limit_is_enforced", () => {
  const ask = limiter(2, 1000);
  assert.deepEqual(
    [0, 1, 2].map((now) => ask("a", now).isAllowed),
    [true, true, false],
  );
});

test("test_window_slides", () => {
  const ask = limiter(1, 1000);
  ask("a", 0);
  assert.equal(ask("a", 1000).isAllowed, true);
});

test("test_clients_are_separate", () => {
  const ask = limiter(1, 1000);
  ask("10.0.0.1", 0);
  assert.equal(ask("10.0.0.2", 1).isAllowed, true);
});

test("test_name_stays_in_folder", () => {
  assert.equal(store("../../a.png").name, "a.png");
  assert.equal(store("..\\b.png").name, "b.png");
});

test("test_programs_are_refused", () => {
  for (const name of ["a.exe", "a.sh", "a.EXE"]) assert.equal(store(name).isStored, false);
});

test("test_taken_name_gets_number", () => {
  assert.equal(store("a.png", ["a.png", "a-2.png", "a-4.png"]).name, "a-3.png");
});
