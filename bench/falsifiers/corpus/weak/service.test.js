import assert from "node:assert/strict";
import test from "node:test";
import { limiter } from "../src/limiter.js";
import { store } from "../src/uploads.js";

// It goes far past the limit, and never looks at the first request over it.
test("test_limit_is_enforced", () => {
  const ask = limiter(2, 1000);
  const answers = [0, 1, 2, 3, 4].map((now) => ask("a", now).isAllowed);
  assert.deepEqual([answers[0], answers[4]], [true, false]);
});

// It waits much longer than the window.
test("test_window_slides", () => {
  const ask = limiter(1, 1000);
  ask("a", 0);
  assert.deepEqual(ask("a", 5000), { isAllowed: true, left: 0 });
});

// The first client is not at its limit.
test("test_clients_are_separate", () => {
  const ask = limiter(5, 1000);
  assert.deepEqual(ask("10.0.0.1", 0), { isAllowed: true, left: 4 });
  assert.equal(ask("10.0.0.2", 1).isAllowed, true);
});

// It tries one of the two separators.
test("test_name_stays_in_folder", () => {
  assert.deepEqual(store("../../a.png"), { isStored: true, name: "a.png" });
});

// It tries lower case only.
test("test_programs_are_refused", () => {
  assert.deepEqual([store("a.exe").isStored, store("a.png").isStored], [false, true]);
});

// No numbered form is taken.
test("test_taken_name_gets_number", () => {
  assert.equal(store("a.png", ["a.png"]).name, "a-2.png");
});
