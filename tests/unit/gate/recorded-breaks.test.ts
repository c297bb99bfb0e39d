// === CHECKS ===
// id: check_recorded_break_is_found
//   proves: recorded_break_is_refused
//   call: self::source that holds a recorded break is refused, however it is laid out
//   mutates: none
//   cleanup: none
//
// id: check_lookalike_is_no_break
//   proves: recorded_break_is_refused
//   call: self::an edit that only resembles a recorded break is not
//   mutates: none
//   cleanup: none
//
// id: check_spreads_are_no_break
//   proves: recorded_break_is_refused
//   call: self::two spreads in another file are not taken for a break in a file that is gone
//   mutates: none
//   cleanup: none
// === END CHECKS ===
import t from "tap";
import { contracts } from "../../support/blocks.js";
import { falsifiers } from "../../support/falsifiers.js";
import { differences } from "../../support/versions.js";

const GUARD = "  if (kg < 0) throw new RangeError('negative');\n";
const SOURCE = `${contracts("//", "promise")}function load(kg) {\n${GUARD}  return Math.min(kg, 50);\n}\n`;

async function isRefused([find, replace]: string[], changed: Record<string, string | undefined>) {
  const before = { "a.js": SOURCE, ...falsifiers("promise", ["a.js", find, replace]) };
  return (await differences(before, changed)).findings.includes("REFUSED recorded-break promise");
}

t.test("source that holds a recorded break is refused, however it is laid out", async (t) => {
  const higher = ["kg, 50", "kg, 500"];
  t.ok(await isRefused(higher, { "a.js": SOURCE.replace("kg, 50", "\n kg, // was kg, 50\n 500,\n") }));
  t.ok(
    await isRefused(higher, { "a.js": undefined, "b.js": SOURCE.replace("50", "500") }),
    "in a moved file",
  );
  t.ok(await isRefused([GUARD, ""], { "a.js": SOURCE.replace(GUARD, "") }), "a deletion");
  t.ok(
    await isRefused(["  return", "  if (kg) return kg;\n  return"], {
      "a.js": SOURCE.replace(GUARD, `${GUARD}if (kg) return kg\n`),
    }),
    "an insertion",
  );
});

t.test("an edit that only resembles a recorded break is not", async (t) => {
  t.notOk(
    await isRefused(["kg, 50", "kg, 500"], { "a.js": `${SOURCE}const truck = (kg) => Math.min(kg, 500);\n` }),
  );
  t.notOk(
    await isRefused(["kg < 0", "false"], { "a.js": `${SOURCE.replaceAll("kg", "mass")}const x = false;\n` }),
  );
  t.notOk(
    await isRefused([GUARD, ""], {
      "a.js": `${SOURCE.replace(GUARD, "")}function accept(kg) {\n${GUARD}}\n`,
    }),
  );
});

t.test("two spreads in another file are not taken for a break in a file that is gone", async (t) => {
  const before = {
    "a.js": `${contracts("//", "promise")}const all = [...[again(1), ...alone(1)]];`,
    ...falsifiers("promise", ["a.js", "again(1), ...alone", "...alone"]),
  };
  const { findings } = await differences(before, {
    "a.js": undefined,
    "b.js": `${contracts("//", "promise")}save([...[...contents]]);`,
  });
  t.notOk(findings.includes("REFUSED recorded-break promise"));
});
