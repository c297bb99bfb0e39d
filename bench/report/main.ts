// Times the HTML report of 5,000 contracts. Run: scripts/with-chromium -- npx tsx bench/report/main.ts
import { statSync } from "node:fs";
import { checks, contracts } from "../../tests/support/blocks.js";
import { withPage } from "../../tests/support/browser.js";
import { Project } from "../../tests/support/project.js";

const [MODULES, EACH, ROUNDS] = [250, 20, 5];
const OUT = ".msdmd/report.html";

const project = new Project();
for (let module = 0; module < MODULES; module++) {
  const ids = Array.from({ length: EACH }, (_, at) => `module_${module}_keeps_promise_${at}`);
  const given = "an order of several lines, one of which is out of stock";
  project.write({
    [`src/m${module}.py`]: contracts("#", ...ids.map((id) => ({ id, given }))),
    [`tests/test_m${module}.py`]:
      checks("#", ...ids.map((id) => ({ id: `test_${id}`, proves: id }))) +
      ids.map((id) => `def test_${id}(): pass\n`).join(""),
  });
}

const times: Record<string, number[]> = {};
const record = (name: string, milliseconds: number): number => (times[name] ??= []).push(milliseconds);
for (let round = 0; round < ROUNDS; round++) {
  const start = performance.now();
  const { status, stderr } = project.msdmd(["report", "--out", OUT]);
  if (status !== 0) throw new Error(stderr);
  record("msdmd report, wall", performance.now() - start);
}

await withPage(project.path(OUT), async (page) => {
  const devtools = await page.context().newCDPSession(page);
  // The main thread's own CPU time, which other processes do not inflate.
  await devtools.send("Performance.enable", { timeDomain: "threadTicks" });
  const busy = async (): Promise<number> => {
    const { metrics } = await devtools.send("Performance.getMetrics");
    return 1000 * metrics.find(({ name }) => name === "TaskDuration")!.value;
  };
  const timed = async (name: string, action: () => Promise<unknown>): Promise<void> => {
    // Loading a page sets the count back to zero.
    const before = name === "open" ? 0 : await busy();
    await action();
    await page.evaluate("new Promise((painted) => requestAnimationFrame(() => setTimeout(painted)))");
    record(`${name}, CPU`, (await busy()) - before);
  };
  const type = (words: string): Promise<unknown> =>
    page.evaluate(`{ const box = document.querySelector("input"); box.value = "${words}";
      box.dispatchEvent(new Event("input", { bubbles: true })); }`);
  for (let round = 0; round < ROUNDS; round++) {
    await timed("open", () => page.reload());
    await timed("first search", () => type("stock"));
    await timed("next search", () => type("stock promise_7"));
  }
});

console.log(
  `${MODULES * EACH} contracts, ${(statSync(project.path(OUT)).size / 1e6).toFixed(1)} MB; medians of ${ROUNDS}`,
);
for (const [name, all] of Object.entries(times))
  console.log(
    `${name}: ${all.toSorted((a, b) => a - b)[ROUNDS >> 1]!.toFixed(0)} ms (${all.map(Math.round).join(", ")})`,
  );
