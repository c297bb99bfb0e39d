// === CHECKS ===
// id: check_failure_stands
//   proves: latest_result_stands
//   call: self::a failure stands until its own check passes
//   mutates: tempdir
//   cleanup: tempdir_teardown
//
// id: check_clocks_decide_nothing
//   proves: latest_result_stands
//   call: self::clocks decide nothing
//   mutates: tempdir
//   cleanup: tempdir_teardown
//
// id: check_unusable_receipt
//   proves: damaged_receipt_revives_no_pass
//   call: self::an unusable receipt is named, and revives no pass
//   mutates: tempdir
//   cleanup: tempdir_teardown
//
// id: check_eviction
//   proves: eviction_changes_no_answer
//   call: self::storage is bounded, and keeps what stands
//   mutates: tempdir
//   cleanup: tempdir_teardown
//
// id: check_full_disk_receipt
//   proves: lost_failure_revives_no_pass
//   call: self::a full disk leaves no half receipt and no old pass
//   mutates: tempdir
//   cleanup: tempdir_teardown
//
// id: check_interrupted_receipt
//   proves: interrupted_run_says_nothing_more
//   call: self::an interrupted run records only what it reached
//   mutates: tempdir
//   cleanup: tempdir_teardown
//
// id: check_secrets_redacted
//   proves: secrets_never_kept
//   call: self::secrets are in no report and no receipt
//   mutates: tempdir
//   cleanup: tempdir_teardown
// === END CHECKS ===
import { spawnSync } from "node:child_process";
import t from "tap";
import { read, repository } from "../support/adoption.js";
import {
  clockOffBy,
  copyReceipts,
  failing,
  GATED,
  pair,
  pairs,
  receiptFile,
  receiptOf,
  startGated,
  states,
  storedFiles,
  whileEdited,
} from "../support/evidence.js";
import { CHECKOUT, Project, userEnvironment } from "../support/project.js";

t.test("a failure stands until its own check passes", async (t) => {
  const project = pairs("a", "b");
  project.msdmd(["run"]);
  project.msdmd(["run", "a"], failing("a"));
  project.msdmd(["run", "b"]);
  t.strictSame(states(project), { check_a: "failed", check_b: "passed" });
  project.msdmd(["run", "a"]);
  t.strictSame(states(project), { check_a: "passed", check_b: "passed" });

  whileEdited(project, { "src/a.js": read(project, "src/a.js").replace("= 1", "= 2") }, () =>
    project.msdmd(["run", "a"]),
  );
  t.strictSame(states(project), { check_a: "stale", check_b: "passed" }, "going back revives no older pass");
});

t.test("clocks decide nothing", async (t) => {
  const [ahead, behind] = [pairs("a"), pairs("a")];
  const future = ahead.json(["run"], { env: clockOffBy(400) }).receipt;
  behind.msdmd(["run"], { env: { ...clockOffBy(-400), FAIL: "a" } });
  copyReceipts(ahead, behind);
  t.strictSame(states(behind), { check_a: "failed" }, "neither run had seen the other");

  const mended = behind.json(["run"], { env: clockOffBy(-800) }).receipt;
  t.strictSame(states(behind), { check_a: "passed" }, "this one had seen both");
  t.equal(receiptOf(behind, mended).previous, future);
  t.ok(mended > future);
});

t.test("an unusable receipt is named, and revives no pass", async (t) => {
  const project = pairs("a", "b");
  project.msdmd(["run"]);
  const file = receiptFile(project.json(["run", "a"], failing("a")).receipt);
  const text = read(project, file);
  const faults = [
    [text.slice(0, 300), "damaged", "it is cut short, or is not JSON"],
    ["", "damaged", "it is empty"],
    ["null", "damaged", "it has no checksum"],
    [text.replace('"outcome":"FAIL"', '"outcome":"PASS"'), "damaged", "its checksum does not match"],
    [
      text.replace('"schemaVersion":1', '"schemaVersion":2'),
      "newer-format",
      "it has format 2, and this msdmd reads format 1",
    ],
  ];
  for (const [content, problem, message] of faults) {
    const report = project.write({ [file]: content }).json(["status", "--require", "test-backed"]);
    t.strictSame(
      [report.status, report.checks.map(({ state }) => state), report.receipts.length],
      [1, ["stale", "stale"], 1],
    );
    t.strictSame(report.unusableReceipts, [{ id: JSON.parse(text).id, file, problem, message }]);
  }
  t.match(project.msdmd(["status"]).stdout, `UNUSABLE  ${file} (newer-format)`);
  project.msdmd(["run", "--changed", "b"]);
  t.strictSame(states(project), { check_a: "stale", check_b: "passed" });
});

t.test("storage is bounded, and keeps what stands", async (t) => {
  const project = new Project({ ...pair("a"), ...pair("b"), ...pair("c", "", {}, { mutates: "db" }) });
  const first = project.json(["run"]).receipt;
  const failed = project.json(["run", "a"], failing("a")).receipt;
  // As on another branch: the failure is of a check that is not declared for a while.
  whileEdited(project, { "tests/a.test.js": null }, () => {
    const script = `const { run } = await import(${JSON.stringify(`${CHECKOUT}dist/index.js`)});
      for (let n = 0; n < 70; n++) await run({ select: ["c"], deny: ["db"] });`;
    const options = { cwd: project.root, env: userEnvironment(), encoding: "utf8" } as const;
    t.equal(spawnSync(process.execPath, ["--input-type=module", "-e", script], options).stderr, "");
  });
  t.ok(storedFiles(project).length <= 31);
  t.strictSame(storedFiles(project).slice(0, 2), [`${first}.json`, `${failed}.json`]);
  t.strictSame(states(project), { check_a: "failed", check_b: "passed", check_c: "denied" });
});

t.test("a full disk leaves no half receipt and no old pass", async (t) => {
  const project = pairs("a");
  const passed = project.json(["run"]).receipt;
  // Only the receipts' disk is full: a write there stops after a few bytes.
  const fullDisk = new Project({
    "full.cjs": `const fs = require("node:fs"), { writeFileSync } = fs;
      fs.writeFileSync = (path, text, options) => {
        if (!String(path).includes("/.msdmd/receipts/") || text === "") return writeFileSync(path, text, options);
        writeFileSync(path, text.slice(0, 99), options);
        throw Object.assign(new Error(), { errno: -require("node:os").constants.errno.ENOSPC });
      };`,
  });
  const runOnFullDisk = (env = {}) => {
    const { status, receipt, notes } = project.json(["run"], {
      env: { NODE_OPTIONS: `--require=${fullDisk.path("full.cjs")}`, ...env },
    });
    return [status, receipt, notes];
  };
  const lost = "no receipt was written to .msdmd/receipts (no space left on device)";
  t.strictSame(runOnFullDisk(), [0, undefined, [`${lost}: \`msdmd status\` will not know of these results`]]);
  t.strictSame(storedFiles(project), [`${passed}.json`]);
  t.strictSame(states(project), { check_a: "passed" });

  t.strictSame(runOnFullDisk({ FAIL: "a" }), [
    1,
    undefined,
    [`${lost}: no earlier pass counts until its check runs again`],
  ]);
  t.strictSame(
    storedFiles(project).map((name) => name.split(".")[1]),
    ["json", "unrecorded"],
  );
  t.strictSame(states(project), { check_a: "stale" });
  project.msdmd(["run", "--changed"]);
  t.strictSame(states(project), { check_a: "passed" });
});

t.test("an interrupted run records only what it reached", async (t) => {
  const project = new Project({ ...pair("a"), ...pair("b", GATED), ...pair("c"), ...pair("d") });
  project.msdmd(["run", "c"], failing("c"));
  const running = await startGated(project, ["run", "--jobs", "1"]);
  running.child.kill("SIGINT");
  const { status, receipt } = await running.report;
  t.equal(status, 130);
  const { interrupted, results } = receiptOf(project, receipt);
  t.strictSame([interrupted, results.map(({ id }) => id)], [true, ["check_a"]]);
  t.strictSame(states(project), {
    check_a: "passed",
    check_b: "not-run",
    check_c: "failed",
    check_d: "not-run",
  });
});

t.test("secrets are in no report and no receipt", async (t) => {
  const body = `const { API_TOKEN, DATABASE_URL, COLOUR } = process.env;
    console.log(API_TOKEN, JSON.stringify(API_TOKEN), encodeURIComponent(API_TOKEN), DATABASE_URL, COLOUR);
    assert.equal(API_TOKEN, fs.readFileSync(".env", "utf8"));`;
  const project = repository({ ...pair("a", body), ".gitignore": ".env", ".env": "MAIL_KEY=marlin42\r\n" });
  const env = {
    API_TOKEN: 'swordfish"/77',
    DATABASE_URL: "db://app:swordfish2@localhost/app",
    COLOUR: "turquoise",
  };
  const report = project.json(["run"], { env });
  const kept = receiptOf(project, report.receipt);
  t.notMatch(JSON.stringify([report, kept]), /swordfish|marlin|%22/);
  const hidden = "[redacted API_TOKEN]";
  t.equal(
    kept.results[0].output,
    `${hidden} "${hidden}" ${hidden} db://app:[redacted DATABASE_URL]@localhost/app turquoise\n`,
  );
});
