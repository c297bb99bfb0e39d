// msdmd watch, through the real CLI and real saves.
import { readFileSync, rmSync } from "node:fs";
import { setTimeout as sleep } from "node:timers/promises";
import t from "tap";
import { declared, pythonProject } from "../frameworks/python/projects.js";
import { checks, contracts } from "../support/blocks.js";
import { isRunning } from "../support/processes.js";
import type { Project } from "../support/project.js";
import { CART, cartTest, hangingPid, HANGS, shop, until } from "../support/servers.js";

t.setTimeout(600_000);
const BROKEN = CART.replace("max(0,", "max(-9,");

function watching(project: Project, ...flags: string[]) {
  const { child, finished } = project.start(["watch", ...flags]);
  let output = "";
  child.stdout.on("data", (chunk) => (output += chunk));
  return {
    /** Everything since the last call, up to the end of the first round that matches. */
    async shows(pattern: RegExp) {
      const rounds = () => output.split(/(?<=Ctrl-C stops.*\n)/).filter((each) => each.includes("Ctrl-C"));
      await until(`${pattern} in ${output}`, () => rounds().some((each) => pattern.test(each)));
      const seen = rounds()
        .slice(0, rounds().findIndex((each) => pattern.test(each)) + 1)
        .join("");
      output = output.slice(seen.length);
      return seen;
    },
    stop: () => (child.kill("SIGINT"), finished),
  };
}

t.test("each save reruns what went stale in a warm runner, and shows what changed", async (t) => {
  const project = shop({
    "tests/cart.test.js": cartTest().replace('import test from "node:test"', 'import { test } from "vitest"'),
    "msdmd.json": '{ "timeout": 600, "isolation": "session" }',
    "vitest.config.js":
      'import fs from "node:fs";\nfs.mkdirSync(".cache", { recursive: true });\nfs.appendFileSync(".cache/starts", "+");\nexport default {};\n',
    "src/tax.js": `${contracts("//", "tax_is_a_tenth")}export const tax = (sum) => sum / 10;\n`,
    "tests/tax.test.js": `${checks("//", { id: "check_tax", proves: "tax_is_a_tenth", call: "self::tenth" })}
import { expect, test } from "vitest";
import { tax } from "../src/tax.js";
test("tenth", () => expect(tax(10)).toBe(1));\n`,
  }).install("vitest");
  const watch = watching(project);
  t.teardown(() => watch.stop());
  await watch.shows(/ran 2 checks; 2 passed; 0 gaps; \[test-backed\]/);
  const starts = readFileSync(project.path(".cache/starts"), "utf8");
  project.write({ "src/cart.js": BROKEN });
  t.match(
    await watch.shows(/1 failed/),
    /src\/cart.js changed.*FAIL {2}check_total {2}\(was passed\).*FELL.*ran 1 check;/s,
  );
  t.equal(readFileSync(project.path(".cache/starts"), "utf8"), starts, "vitest did not start again");
  project.write({ "src/extra.js": contracts("//", "unproven") });
  t.match(await watch.shows(/1 gap/), /FAIL {2}check_total\n.*GAP {2}unproven.*\(new\).*ran 0 checks/s);
  project.write({ "msdmd.json": "{" });
  await watch.shows(/NO VERDICT {2}msdmd.json:1/);
  project.git("restore", ".");
  await watch.shows(/FIXED {2}check_total/);
  rmSync(project.path("tests"), { recursive: true });
  await watch.shows(/no checks; 3 gaps/);
});

t.test("a pre-forked Python sees each edit to its code, its settings and its own plug-in", async (t) => {
  const settings = (options: string) => ({ "pytest.ini": `[pytest]\naddopts = ${options}\n` });
  const project = pythonProject({
    ...settings(""),
    "rates.py": "RATE = 1\n",
    "test_a.py": declared(
      "import rates, warnings\ndef test_a():\n    warnings.warn('old')\n    assert rates.RATE == 1",
    ),
  });
  const watch = watching(project);
  t.teardown(() => watch.stop());
  await watch.shows(/1 passed/);
  for (const [files, verdict] of [
    [settings("-W error"), /ERROR {2}test_a/],
    [settings("-p rates"), /1 passed/],
    [{ "rates.py": "RATE = 2\n" }, /FAIL {2}test_a/],
  ] as const) {
    project.write(files);
    t.match(await watch.shows(verdict), verdict);
  }
});

t.test("a save during a run restarts it, and Ctrl-C leaves no process", async (t) => {
  const project = shop({ "tests/cart.test.js": cartTest(HANGS) });
  const watch = watching(project);
  const first = await hangingPid(project);
  project.write({ "src/cart.js": BROKEN });
  const second = await hangingPid(project, first);
  t.notOk(isRunning(first));
  t.match(await watch.stop(), { status: 130, stdout: /src\/cart.js changed; restarted/ });
  t.notOk(isRunning(second));
});

t.test("a check that writes into the project does not keep itself running", async (t) => {
  const body = 'fs.writeFileSync("log.csv", String(Math.random())); assert.fail("still wrong");';
  const watch = watching(shop({ "tests/cart.test.js": cartTest(body), "log.csv": "" }));
  t.teardown(() => watch.stop());
  t.match(await watch.shows(/ran \d/), /FAIL {2}check_total/);
});

t.test("a file that git ignores starts a round only once a check has read it", async (t) => {
  const body = 'assert.equal(fs.readFileSync("rate.tmp", "utf8"), "1");';
  const project = shop({ "tests/cart.test.js": cartTest(body), ".gitignore": "*.tmp\n", "rate.tmp": "1" });
  const watch = watching(project);
  t.teardown(() => watch.stop());
  await watch.shows(/1 passed/);
  project.write({ "server.tmp": "a line of a log" });
  await sleep(500);
  project.write({ "rate.tmp": "2" });
  t.match(await watch.shows(/ran \d/), /rate.tmp changed.*1 failed/s);
});
