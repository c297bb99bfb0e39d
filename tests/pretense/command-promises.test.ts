// === CHECKS ===
// id: check_pretense_reports_everything
//   proves: pretense_hides_no_failure
//   call: self::every failure, hang and load error is reported
//   mutates: tempdir
//   cleanup: tempdir_teardown
//
// id: check_pretense_shows_something
//   proves: pretense_needs_something_shown
//   call: self::no model, low coverage and no coverage are not green
//   mutates: tempdir
//   cleanup: tempdir_teardown
// === END CHECKS ===
import t from "tap";
import { schemaErrors } from "../support/schemas.js";
import { IMPORTS, outcomes, testFile, tillProject } from "./projects.js";

t.test("every failure, hang and load error is reported", async (t) => {
  const project = tillProject({
    "tests/a.test.ts": testFile(
      `const twoBugs = witness(till, () => new Till("caps", "crashes"), { replays: false });
const loops = witness(till, () => new Till("loops"));
let made = 0;
const failsThenHangs = witness(till, () => new Till(++made === 1 ? "crashes" : made < 5 ? "" : "loops"));
const sound = witness(till, () => new Till());`,
      { id: "loops", timeout: 3 },
      { id: "failsThenHangs", timeout: 3 },
    ),
    "tests/b.test.js": testFile(
      'const unloaded = witness(till, () => new Till());\nthrow new Error("on import");',
    ),
    "tests/c.test.js": `${IMPORTS}const broken = witness(till, () => new Till(;`,
  });
  const { status, ...report } = project.json(["pretense", "--seed", "1"]);
  t.strictSame([status, report.ok, schemaErrors("pretense", report)], [1, false, []]);
  t.strictSame(outcomes(report.models), [
    "twoBugs FAIL",
    "loops ERROR timeout",
    "failsThenHangs FAIL timeout",
    "sound PASS",
    "unloaded ERROR load",
  ]);
  t.strictSame(report.models[0].failures.map(({ actual }) => actual).sort(), [
    "returns 9",
    "throws RangeError: full",
  ]);
  t.match(report.models[1].error.message, /raise --timeout[^]*active step: \d+\. total\(\)\nsteps before it/);
  t.strictSame(
    report.loadErrors.map(({ file, line }) => `${file}:${line}`),
    ["tests/c.test.js:4"],
  );
});

t.test("no model, low coverage and no coverage are not green", async (t) => {
  const project = tillProject({
    "tests/till.test.js": testFile("const sound = witness(till, () => new Till(), { runs: 5 });"),
    "tests/alone.test.js":
      'import { model, witness } from "msdmd/pretense";\nconst alone = witness(model().on("go", {}), () => ({ go() {} }), { runs: 1 });',
  });
  const endOf = (...args: string[]) => {
    const { status, stdout } = project.msdmd(["pretense", ...args]);
    return `${stdout}exit ${status}`;
  };
  t.match(endOf("src"), /^no model was found.*\n0 models: 0 passed, 0 failed, 0 errors\nexit 1$/);
  t.match(
    endOf("--coverage", "67"),
    /coverage: 66\.6% of statements, 67% required\n +src\/till\.js {2}6 of 9 {2}never ran: lines 14, 18\n[^]*exit 1$/,
  );
  t.match(
    endOf("tests/alone.test.js", "--coverage", "0"),
    /coverage: not measured[^]*loaded no implementation[^]*exit 1$/,
  );
});
