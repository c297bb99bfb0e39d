import t from "tap";
import { committed, read } from "../support/adoption.js";
import { checks } from "../support/blocks.js";
import { falsifiers } from "../support/falsifiers.js";
import { edited, FILES, findings, gate, HELPER, HIGHER_CAP, shop, SOURCE, TEST, without } from "./shop.js";

const COMMAND = ["--", process.execPath, "--test"];
const WEAKER: [string, string, string] = [TEST, "  costs(fee(1000), 25);\n", ""];

t.test("a change that can affect no check tries no falsifier, and gets three lines", async (t) => {
  const { status, stdout } = shop(HIGHER_CAP)
    .write({ "NOTES.md": "notes" })
    .msdmd(["gate", "--against", "main", ...COMMAND]);
  t.equal(status, 0);
  t.match(
    stdout,
    /^gate passed: .*\n1 passed, .*; 0 of 0 falsifiers caught, 1 more not affected\ncompared with main at \w+\n$/,
  );
});

t.test(
  "code, test, check and promise may all be renamed and moved while the test grows stronger",
  async (t) => {
    const project = without(shop(HIGHER_CAP), SOURCE, TEST, "msdmd.falsifiers/promise.yaml").write({
      "src/money/charges.js": FILES[SOURCE].replace("function fee", "function charge").replace(
        "id: promise",
        "id: capped",
      ),
      "tests/money/charges.test.js": FILES[TEST].replace(/\bfee\b/g, "charge")
        .replace("../src/fees.js", "../../src/money/charges.js")
        .replace("./costs.js", "../costs.js")
        .replaceAll("caps the charge", "has a cap")
        .replace("check_cap", "check_capped")
        .replace("proves: promise", "proves: capped")
        .replace("});", "  costs(charge(260), 25);\n});"),
      ...falsifiers("capped", ["src/money/charges.js", "10, 25)", "10, 26)", { why: "the cap is too high" }]),
    });
    const report = gate(project, ...COMMAND);
    t.same(findings(report), ["REVIEW contract-renamed capped"]);
    t.same([report.status, report.falsifiers], [0, { tried: 1, caught: 1, unaffected: 0 }]);
  },
);

t.test("code may be deleted together with the other tests that used it", async (t) => {
  const project = shop({
    [SOURCE]: `${FILES[SOURCE]}export const RATE = 10;\n`,
    [TEST]: `${FILES[TEST].replace("{ fee }", "{ fee, RATE }")}test("has a rate", { skip: !RATE }, () => {});\n`,
  });
  t.same(findings(gate(project.write(FILES))), ["REVIEW check-edited check_cap"]);
});

t.test("a kept falsifier that is no longer caught fails, whatever is approved", async (t) => {
  const project = edited(shop(HIGHER_CAP), WEAKER, [SOURCE, "is capped", "is small"]);
  const report = gate(project, "--report", "markdown=.msdmd/gate.md");
  t.same(findings(report), ["FAIL falsifier-missed promise", "APPROVE contract-reworded promise"]);
  t.match(
    read(project, ".msdmd/gate.md"),
    /^## ❌ msdmd gate failed\n[^]*to decide[^]*the fee is capped[^]*\+ .*10, 26\)/u,
  );
  t.match(gate(project, "--approve", report.approval.digest), { status: 1, verdict: "failed" });
});

t.test(
  "a falsifier that the base misses too is listed, unless the change brings other packages",
  async (t) => {
    const project = edited(committed(edited(shop(HIGHER_CAP), WEAKER)), [SOURCE, "amount)", "amount = 0)"]);
    t.same(findings(gate(project)), ["REVIEW falsifier-missed-before promise"]);
    t.same(findings(gate(project, "--all")), ["FAIL falsifier-missed promise"]);
    t.same(findings(gate(project.write({ "package-lock.json": "{}" }))), [
      "APPROVE falsifier-not-compared promise",
    ]);
  },
);

t.test("a falsifier whose checks --deny leaves out is listed, though the command ran them", async (t) => {
  const project = shop({ ...HIGHER_CAP, [TEST]: FILES[TEST].replace("mutates: none", "mutates: network") });
  const report = gate(edited(project, [SOURCE, "amount)", "amount = 0)"]), "--deny", "network", ...COMMAND);
  t.same(findings(report), ["REVIEW falsifier-missed-before promise"]);
});

t.test("an import that leads the test to a copy of the old code is no move", async (t) => {
  const copy = { "src/legacy.js": "export const fee = (amount) => Math.min(amount / 10, 25);\n" };
  const project = edited(shop().write(copy), [SOURCE, "25", "2500"], [TEST, "src/fees.js", "src/legacy.js"]);
  t.same(findings(gate(project)), ["APPROVE behaviour-changed check_cap"]);
});

t.test(
  "the base's data counts wherever it lies, and an approval ends with the next edit to it",
  async (t) => {
    const reading =
      'JSON.parse(readFileSync("samples/cap.json", "utf8")));\n});\nimport { readFileSync } from "node:fs";';
    const project = shop({ "samples/cap.json": "25", [TEST]: FILES[TEST].replace("25);\n});", reading) });
    const [first, second] = ["30", "40"].map((cap) =>
      gate(project.write({ [SOURCE]: FILES[SOURCE].replace("25", cap), "samples/cap.json": cap })),
    );
    t.same(findings(first), ["APPROVE behaviour-changed check_cap"]);
    t.not(first.approval.digest, second.approval.digest);
  },
);

t.test("a file that may be the product's hides no change by being put back", async (t) => {
  const reading =
    'Number(readFileSync("public/cap.html")), 25);\n});\nimport { readFileSync } from "node:fs";';
  const page = shop({
    "public/cap.html": "25",
    [TEST]: FILES[TEST].replace("fee(1000), 25);\n});", reading),
  });
  edited(page, ["public/cap.html", "25", "99"], [TEST, "25", "99"]);
  t.same(findings(gate(page)), ["APPROVE behaviour-changed check_cap"]);

  const manifest = shop({
    "package.json": JSON.stringify({
      type: "module",
      imports: { "#fees": `./${SOURCE}` },
      scripts: { test: "node --test" },
    }),
    [TEST]: FILES[TEST].replace("../src/fees.js", "#fees"),
  }).write({ "src/dear.js": "export const fee = (amount) => Math.min(amount / 10, 99);\n" });
  edited(
    manifest,
    ["package.json", "--test", "--test tests/"],
    [TEST, "costs(fee(100)", "costs(fee(0), 0);\n  costs(fee(100)"],
  );
  t.same(findings(gate(manifest)), ["REVIEW check-edited check_cap"]);
  edited(manifest, ["package.json", "fees.js", "dear.js"], [TEST, "25", "99"]);
  t.same(findings(gate(manifest)), ["APPROVE behaviour-changed check_cap"]);
});

t.test("a skip needs approval even where the base's waiver covers it", async (t) => {
  const waiver = { "msdmd.json": JSON.stringify({ waivers: { skipped: { check_cap: "it needs Linux" } } }) };
  const project = edited(shop(waiver), [TEST, 'test("caps', 'test.skip("caps']);
  t.same(findings(gate(project)), ["APPROVE check-skipped check_cap"]);
});

t.test("an edited check with no falsifier is listed, and a new test beside it is no edit", async (t) => {
  const more = `${checks("//", { id: "check_zero", call: "self::is free" })}test("is free", () => costs(fee(0), 0));\n`;
  const project = shop().write({ [TEST]: FILES[TEST] + more });
  t.same(findings(gate(project)), []);
  t.same(findings(gate(edited(project, [HELPER, "equal", "deepEqual"]))), ["REVIEW check-edited check_cap"]);
});

t.test("neither a command nor a committed receipt can stand in for the checks", async (t) => {
  const project = shop();
  project.git("checkout", "--quiet", "-b", "change");
  project.msdmd(["run"]);
  project.git("add", "--force", ".msdmd");
  committed(edited(project, [SOURCE, "25", "2500"]));
  t.same(findings(gate(project, "--", "true")), ["FAIL check-failed check_cap"]);
  const undoing = ["git", "checkout", "--quiet", "main", "--", SOURCE];
  t.same(findings(gate(project, "--", ...undoing)), [`FAIL command-edits-source ${undoing.join(" ")}`]);
  t.same(findings(gate(project, "--", "false")), ["FAIL command-failed false"]);
});
