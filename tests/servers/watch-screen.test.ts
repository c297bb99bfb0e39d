// How a round of msdmd watch is fitted to one screen.
import t from "tap";
import { fitted } from "../../src/commands/watch/fit.js";

const room = { rows: 4, columns: 10 };

t.test("every item gets its first line before any gets a second", async (t) => {
  t.strictSame(
    fitted(
      [
        ["a", "a2", "a3", "a4"],
        ["b", "b2"],
      ],
      room,
    ),
    ["a", "a2", "a3", "b"],
  );
});

t.test("a line that wraps counts by its rows, and colours take none", async (t) => {
  const [long, red] = ["x".repeat(11), `\u001B[31m${"y".repeat(10)}\u001B[39m`];
  t.strictSame(fitted([[long, "more"], [red], ["z"]], room), [long, red, "z"]);
  t.strictSame(fitted([[long], [long], ["z"]], room), [long, "and 2 more; `msdmd status` has all"]);
});

t.test("an endless line is cut, and says so", async (t) => {
  t.strictSame(fitted([["x".repeat(5000)]], room), [`${"x".repeat(29)}…`]);
});
