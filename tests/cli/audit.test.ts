import t from "tap";
import { checks, contracts } from "../support/blocks.js";
import { Project } from "../support/project.js";
import { schemaErrors } from "../support/schemas.js";

const CLOSED = {
  "src/promise.js": contracts("//", { id: "promise", class: "safety" }),
  "tests/a.test.js": `${checks("//", "check_a")}export function check_a() {}\n`,
};

t.test("each gap has its fixed line, then its place and remedy", async (t) => {
  const project = new Project({
    "src/pay.ts": contracts("//", "refund_is_whole", "never_claimed"),
    "tests/pay.test.ts":
      checks(
        "//",
        { id: "check_refund", proves: "refund_is_whole", call: "self::testRefund" },
        { id: "check_typo", proves: "refund_is_hole", call: "self::testOther" },
      ) + "export function testRefunds() {}\nexport function testOther() {}\n",
  });
  const { status, stdout, stderr } = project.msdmd(["audit"]);
  t.strictSame({ status, stderr }, { status: 1, stderr: "" });
  t.equal(
    stdout,
    `GAP  never_claimed  has no CHECKS entry claiming to prove it
     src/pay.ts:5  add a CHECKS entry with "proves: never_claimed" beside the test that proves it
GAP  check_refund call does not resolve: no function "testRefund" in this file
     tests/pay.test.ts:2  did you mean self::testRefunds?
GAP  check_typo claims unknown contract: refund_is_hole
     tests/pay.test.ts:7  did you mean refund_is_whole?
GAP  executable check testRefunds has no resolving CHECKS declaration
     tests/pay.test.ts:13  add a CHECKS entry with "call: self::testRefunds"

classes: unclassified 2
2 contracts, 2 checks, 4 gaps
`,
  );
  t.strictSame(schemaErrors("audit", project.json(["audit"])), []);
});

t.test("modules without contracts are listed, 20 at most, and fail only under --strict", async (t) => {
  const modules = Array.from({ length: 23 }, (_, n) => `src/m${n + 10}.py`);
  const project = new Project({ ...CLOSED, ...Object.fromEntries(modules.map((file) => [file, "x = 1\n"])) });
  const { status, stdout } = project.msdmd(["audit"]);
  t.equal(status, 0);
  t.match(stdout, /^23 modules without CONTRACTS:\n( {5}src\/m\d+\.py\n){20} {5}and 3 more\n/);
  t.match(stdout, /classes: safety 1\n1 contract, 1 check, 0 gaps: graph closed\n$/);
  t.match(project.json(["audit", "--strict"]), { status: 1, modulesWithoutContracts: modules });
});

t.test("the root is the nearest msdmd.json, else the git root, else here", async (t) => {
  const project = new Project(CLOSED);
  const countFrom = (folder: string, ...args: string[]) => {
    const report = project.json(["audit", ...args], { cwd: project.path(folder) });
    return [report.contracts.length, report.checks.length];
  };
  t.strictSame(countFrom("src"), [1, 0]);
  project.git("init");
  t.strictSame(countFrom("src"), [1, 1]);
  project.write({ "src/msdmd.json": "{}" });
  t.strictSame(countFrom("src"), [1, 0]);
  t.strictSame(countFrom("src", "--root", ".."), [1, 1]);
});

t.test("what msdmd cannot do is one line on stderr, and exit 2", async (t) => {
  const refusals: [args: string[], config: string | undefined, message: string][] = [
    [["adit"], undefined, 'unknown command "adit"; did you mean audit?'],
    [["audit", "--strcit"], undefined, "unknown option --strcit; did you mean --strict?"],
    [["audit", "src"], undefined, 'unexpected argument "src"'],
    [["audit", "--root", "absent"], undefined, "the root absent is not a folder"],
    [["audit"], '{ "exclude": ["src", "tests"] }', "no CONTRACTS or CHECKS are declared"],
    [["audit"], '{ "exlude": [] }', 'unknown key "exlude"; did you mean "exclude"?'],
    [["audit"], '{ "isolation": "none" }', 'isolation must be "check" or "file"'],
    [["audit"], '{\n "timeout": 1,\n}', "msdmd.json:2 is not JSON"],
    [["audit"], '{ "timeout": 1,\n "timeout": 2 }', 'msdmd.json:2 gives "timeout" twice'],
    [
      ["audit"],
      '{ "waivers": { "skipped": { "check_a": " " } } }',
      "waivers.skipped.check_a must not be empty",
    ],
    [["run", "--jobs", "0"], undefined, '--jobs must be a whole number from 1, not "0"'],
    [["run", "check_b"], undefined, "is not an id, nor a path with declarations; did you mean check_a?"],
    [["run", "--class", "safty"], undefined, 'no contract has the class "safty"; did you mean safety?'],
  ];
  for (const [args, config = "{}", message] of refusals) {
    const { status, stdout, stderr } = new Project({ ...CLOSED, "msdmd.json": config }).msdmd(args);
    t.strictSame({ status, stdout }, { status: 2, stdout: "" }, message);
    t.match(stderr, /^msdmd: .*\n$/);
    t.match(stderr, message);
  }
});
