// The page of `msdmd watch --serve` while files are saved. The tests share one server and one browser, in this order.
import { rmSync } from "node:fs";
import { pathToFileURL } from "node:url";
import type { Page } from "playwright-core";
import t from "tap";
import { checks, contracts } from "../support/blocks.js";
import { violations, withPage } from "../support/browser.js";
import { isInView, listed, pageOf, placeOf, row, settled, suite, texts } from "../support/page.js";
import { Project } from "../support/project.js";
import { until } from "../support/servers.js";

t.setTimeout(600_000);
const ids = Array.from({ length: 60 }, (_, at) => `c${String(at).padStart(2, "0")}`);
const breaking = (...broken: string[]) => ({
  "a.mjs": `${contracts("//", ...ids)}export const broken = ${JSON.stringify(broken)};\n`,
});
const fee = (amount: string) => ({
  "fee.mjs": `${contracts("//", "fee")}export const fee = () => ${amount};\n`,
});
const project = new Project({
  ...breaking("c55"),
  ...fee("2 + 3"),
  "msdmd.json": '{ "timeout": 600 }',
  "a.test.mjs": `${checks("//", ...ids.map((id) => ({ id: `test_${id}`, proves: id })))}
import assert from "node:assert";
import { broken } from "./a.mjs";
${ids.map((id) => `export function test_${id}() { assert.ok(!broken.includes("${id}")); }`).join("\n")}`,
  "fee.test.mjs": suite("fee", "assert.equal(fee(), 5);", 'import { fee } from "./fee.mjs";'),
});
project.msdmd(["mutate", "--quick", "fee"]);
const { child, finished } = project.start(["watch", "--serve"]);
t.teardown(() => (child.kill("SIGINT"), finished));
let output = "";
child.stdout.on("data", (chunk) => (output += chunk));
const [url] = await until("the address", () => /http:\S+/.exec(output));

/** Waits for the page that follows a round, which has these totals. */
const shows = (page: Page, totals: string) =>
  page.locator("#live.current + main #states").getByText(totals, { exact: true }).waitFor();

async function rowsInView(page: Page) {
  await settled(page);
  return page.locator(".promise").evaluateAll((rows) =>
    rows
      .map((each) => [each.dataset.key, each.getBoundingClientRect().top] as const)
      .filter(([, top]) => top > 0 && top < 850)
      .map(([key]) => key),
  );
}

await withPage(
  undefined,
  async (page) => {
    await page.goto(url);
    await shows(page, "1 check failed");

    await t.test("a failing promise that is open stays in view, and turns green", async (t) => {
      const still = await page.context().newPage();
      await still.goto(pathToFileURL(pageOf(project)).href);
      await page.locator("[name=trouble]").selectOption("failing");
      for (const each of [page, still]) {
        await each.bringToFront();
        await row(each, "c55").locator("summary").click();
        t.match(await placeOf(each), { open: ["c55"], scrolled: 0 });
      }
      project.write(breaking());
      await shows(page, "61 checks passed");
      pageOf(project);
      await still.reload();
      for (const each of [still, page]) {
        await each.bringToFront();
        const summary = '[data-key="summary of c55"]';
        t.same(
          [await texts(each, `${summary} .badges`), await isInView(each, summary)],
          [["test-backed"], true],
        );
      }
      await still.close();
      await page.getByRole("button", { name: "Clear filters" }).click();
      t.equal((await listed(page))[0], "c00", "a change of filter sorts it in again");
    });

    await t.test(
      "with no promise open, the same rows stay in view, through a broken setting too",
      async (t) => {
        await page.evaluate("scrollTo(0, 900)");
        const before = await rowsInView(page);
        project.write({ "msdmd.json": "{" });
        await page.getByText("could not make the report").waitFor();
        project.write({ "msdmd.json": '{ "timeout": 600 }', ...breaking("c10", "c12", "c40", "c41") });
        await shows(page, "4 checks failed");
        t.same([await rowsInView(page), before.length > 8], [before, true]);
        t.same((await listed(page)).slice(0, 2), ["c40", "c41"], "the worst of the others come first");
      },
    );

    await t.test("results show as stale while a slow check runs", async (t) => {
      // Outside the project, since a result is void if a file that it looked for goes under way.
      const hold = new Project({ hold: "" }).path("hold");
      const waits = `import fs from "node:fs";\nwhile (fs.existsSync("${hold}")) await new Promise((go) => setTimeout(go, 50));\n`;
      project.write({ "fee.mjs": fee("5")["fee.mjs"] + waits });
      await page.locator("#live.running + main").getByText("1 check stale").waitFor();
      t.same([await texts(page, "#live"), await violations(page)], [["Checks are running."], []]);
      rmSync(hold);
      await shows(page, "57 checks passed");
    });

    await t.test("an edit after a search flags no promise that has no falsifier", async (t) => {
      t.same(await texts(page, "#states li"), ["57 checks passed", "4 checks failed", "graph closed"]);
      await page.getByRole("searchbox").fill("fee.mjs");
      t.same(await texts(page, ".badges"), ["test-backed"]);
    });

    await t.test("each of seven tabs updates", async (t) => {
      const tabs = [page];
      while (tabs.length < 7) {
        tabs.push(await page.context().newPage());
        await tabs.at(-1)!.goto(url);
      }
      project.write(breaking("c01", "c02"));
      for (const tab of tabs) {
        await tab.bringToFront();
        await shows(tab, "2 checks failed");
      }
      t.same([await listed(page), (await listed(tabs[6]!))[0]], [["fee"], "c01"], "each with its own filter");
      for (const tab of tabs.slice(1)) await tab.close();
    });

    await t.test("after Ctrl-C the page says that it is not live", async (t) => {
      child.kill("SIGINT");
      await page.getByText("no longer live").waitFor();
      t.match(await page.title(), /^Not live/);
      t.same(await violations(page), []);
    });
  },
  { offline: false },
);
