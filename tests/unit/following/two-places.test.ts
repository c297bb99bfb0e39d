import t from "tap";
import { broken, guarded, python } from "../../support/following.js";

// === CHECKS ===
// id: check_following_never_guesses
//   proves: following_never_guesses
//   call: self::leaves a falsifier that two places fit
//   mutates: none
//   cleanup: none
// === END CHECKS ===

t.test("leaves a falsifier that two places fit", async (t) => {
  const follow = (after: string) =>
    broken("a.py", guarded("late(order)"), "if late(order):", "if False:", after);
  const twice = (first: string, second: string) =>
    python(`if ${first}:\n    raise Refused()\nif ${second}:\n    raise Refused()\nreturn send(order)`);
  t.equal(follow(twice("late(order, 1)", "late(order, 2)")), undefined);
  t.equal(follow(twice("late(order)", "late(order)")), undefined);
  t.equal(follow(twice("late(order, 1)", "user.banned")), twice("False", "user.banned"));
  t.equal(
    broken("a.py", twice("late(order)", "late(user)"), "if late(order):", "if False:", guarded("late(user)")),
    undefined,
    "the place that is left is the other one",
  );
});
