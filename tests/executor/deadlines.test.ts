// === CHECKS ===
// id: check_timeouts
//   proves: timeout_is_enforced, no_process_outlives_msdmd
//   call: self::whatever hangs ends at its timeout, with no process left
//   timeout: 300
//   mutates: process
//   cleanup: tempdir_teardown
//
// id: check_signals
//   proves: no_process_outlives_msdmd
//   call: self::Ctrl-C and kill -9 leave no process either
//   timeout: 300
//   mutates: process
//   cleanup: tempdir_teardown
//
// id: check_output_is_capped
//   proves: output_is_capped
//   call: self::a gigabyte of output is capped, and does not grow msdmd
//   timeout: 300
//   mutates: tempdir
//   cleanup: tempdir_teardown
// === END CHECKS ===
import { spawnSync } from "node:child_process";
import { readdirSync, readFileSync } from "node:fs";
import { setTimeout as sleep } from "node:timers/promises";
import t from "tap";
import { checks } from "../support/blocks.js";
import { type Cases, expectedOf, outcomesOf, projectOf, resultFor } from "../support/cases.js";
import type { Project } from "../support/project.js";

/** Leaves a file named after its pid, ignores TERM, and keeps the pipes that it inherited. */
const STUBBORN = "trap '' TERM; : > pids/$$; while :; do sleep 1; done";
const NODE_HEAD = `import fs from "node:fs"; import { execSync, spawn } from "node:child_process";
fs.writeFileSync("pids/" + process.pid, ""); const stubborn = (options) => spawn("sh", ["-c", ${JSON.stringify(STUBBORN)}], { stdio: "inherit", ...options });\n`;
const PYTHON_HEAD = `import os, signal, subprocess, threading
def mark(): open(f"pids/{os.getpid()}", "w").close()
mark()
def stubborn(**options): return subprocess.Popen(["sh", "-c", ${JSON.stringify(STUBBORN)}], **options)\n`;

function survivors(project: Project) {
  const pids = readdirSync(project.path("pids")).filter((name) => name !== ".keep");
  if (pids.length === 0) return [];
  const listing = spawnSync("ps", ["-o", "pid=,stat=", "-p", pids.join(",")], { encoding: "utf8" });
  if (listing.error) throw listing.error;
  return listing.stdout.split("\n").filter((line) => /^\s*\d+\s+[^Z\s]/.test(line));
}

async function eventually(seconds: number, condition: () => boolean) {
  for (const end = Date.now() + seconds * 1000; Date.now() < end && !condition();) await sleep(100);
}

t.test("whatever hangs ends at its timeout, with no process left", async (t) => {
  const node: Cases = {
    busy_loop: [
      "ERROR timeout",
      `${NODE_HEAD}export function check() { process.on("SIGTERM", () => {}); for (;;); }`,
    ],
    blocked_read: [
      "ERROR timeout",
      `${NODE_HEAD}export function check() { execSync("mkfifo fifo"); fs.readFileSync("fifo"); }`,
    ],
    grandchild: ["ERROR timeout", `${NODE_HEAD}export function check() { stubborn(); }`],
    left_the_group: [
      "ERROR timeout",
      `${NODE_HEAD}export function check() { stubborn({ detached: true }); }`,
    ],
    open_timer: ["ERROR timeout", `${NODE_HEAD}export function check() { setInterval(() => {}, 1000); }`],
    holds_the_pipes: ["PASS", `${NODE_HEAD}export function check() { stubborn().unref(); }`],
    slow_import: [
      "PASS",
      "await new Promise((resolve) => setTimeout(resolve, 3000)); export function check() {}",
    ],
  };
  const python: Cases = {
    busy_loop: [
      "ERROR timeout",
      `${PYTHON_HEAD}def test_it():\n    signal.signal(signal.SIGTERM, signal.SIG_IGN)\n    while True: pass`,
    ],
    blocked_read: ["ERROR timeout", `${PYTHON_HEAD}def test_it(): os.read(os.pipe()[0], 1)`],
    grandchild: ["ERROR timeout", `${PYTHON_HEAD}def test_it(): stubborn().wait()`],
    left_the_group: ["ERROR timeout", `${PYTHON_HEAD}def test_it(): stubborn(start_new_session=True).wait()`],
    holds_the_pipes: ["PASS", `${PYTHON_HEAD}def test_it(): stubborn()`],
  };
  for (const [extension, cases] of [
    ["mjs", node],
    ["py", python],
  ] as const) {
    const project = projectOf(extension, cases, { timeout: 2, cleanup: "drop_table" }).write({
      "pids/.keep": "",
    });
    const report = project.json(["run", "--jobs", "5", "--isolation", "check"]);
    t.strictSame(outcomesOf(report), expectedOf(cases));
    t.equal(resultFor(report, "busy_loop").pendingCleanup, "drop_table");
    t.strictSame(survivors(project), []);
  }
});

t.test("Ctrl-C and kill -9 leave no process either", async (t) => {
  for (const signal of ["SIGINT", "SIGKILL"] as const) {
    const fields = { timeout: 200, cleanup: "drop_table" };
    const project = projectOf(
      "mjs",
      {
        node: [
          "",
          `${NODE_HEAD}export function check() { stubborn(); for (;;) fs.existsSync("x") || execSync("sleep 1"); }`,
        ],
      },
      fields,
    ).write({
      "tests/test_forks.py": `${checks("#", { id: "test_a", ...fields }, { id: "test_b", ...fields })}${PYTHON_HEAD}def test_a():\n    mark()\n    stubborn().wait()\ndef test_b(): test_a()`,
      "pids/.keep": "",
    });
    const { child, finished } = project.start(["run", "--jobs", "3", "--isolation", "check"]);
    await eventually(60, () => survivors(project).length === 6);
    t.equal(survivors(project).length, 6, "each check has its process, and a stubborn child");
    child.kill(signal);
    const { status, stdout } = await finished;
    if (signal === "SIGKILL") await eventually(10, () => survivors(project).length === 0);
    else {
      t.equal(status, 130);
      t.match(stdout, "interrupted: 3 of 3 checks have no result");
      t.match(stdout, "node was killed before its cleanup: drop_table");
    }
    t.strictSame(survivors(project), []);
  }
});

t.test("a gigabyte of output is capped, and does not grow msdmd", async (t) => {
  const peakOf = (megabytes: number) => {
    const code = `import fs from "node:fs"; export function check() {
      const block = Buffer.alloc(2 ** 20, "x"); fs.writeSync(1, "first");
      for (let n = 0; n < ${megabytes}; n++) for (let at = 0; at < block.length; ) at += fs.writeSync(1, block, at);
      fs.writeSync(1, "last"); throw new Error("keep the output"); }`;
    const project = projectOf("mjs", { noisy: ["", code] }, { timeout: 250 }).write({
      "peak.cjs":
        'if (process.argv.includes("run")) process.on("exit", () => require("fs").writeFileSync("peak", String(process.resourceUsage().maxRSS)));',
    });
    const { output } = project.json(["run"], {
      env: { NODE_OPTIONS: `--require ${project.path("peak.cjs")}` },
    }).results[0];
    t.ok(output.length <= 2 ** 20 && output.startsWith("first") && output.endsWith("last"));
    return Number(readFileSync(project.path("peak"), "utf8")) / 1024;
  };
  const growthMegabytes = peakOf(1024) - peakOf(2);
  t.ok(growthMegabytes < 64, `grew by ${growthMegabytes} MB`);
});
