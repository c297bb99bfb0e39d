import { readFileSync } from "node:fs";
import t from "tap";
import { statusPage } from "../../src/formats/html/document.js";
import { checks, contracts } from "../support/blocks.js";
import { violations, withPage } from "../support/browser.js";
import { focused, listed, openAll, OUT, overflowOf, pageOf, suite, texts } from "../support/page.js";
import { Project } from "../support/project.js";
import { schemaErrors } from "../support/schemas.js";

let made: { project: Project; file: string } | undefined;

/** A project with every rung and every kind of trouble, earned by real runs. */
function mixed() {
  if (made) return made;
  const project = new Project({
    "fee.mjs": `${contracts("//", { id: "fee", class: "money" })}export const fee = (n) => (n > 10 ? 0 : 5);\n`,
    "fee.test.mjs": suite("fee", "assert.equal(fee(1), 5);", 'import { fee } from "./fee.mjs";'),
    "msdmd.falsifiers/fee.yaml":
      '- why: a small order pays less\n  edits:\n    - file: fee.mjs\n      find: "0 : 5"\n      replace: "0 : 4"\n',
    "a.mjs": contracts(
      "//",
      { id: "backed", then: "a café opens", class: "money" },
      "broken",
      { id: "capped", requires: "broken" },
      "orphan",
      { id: "retired", deprecated: "2.0" },
      "changed",
      "unrun",
    ),
    "backed.test.mjs": suite("backed", ""),
    "broken.test.mjs": suite("broken", 'console.log("some output"); assert.fail("step one\\nstep two");'),
    "capped.test.mjs": suite("capped", ""),
    "changed.test.mjs": suite("changed", ""),
    "ghost.test.mjs": suite("ghost", 'assert.fail("nobody asked");'),
    "bare.mjs": "export const bare = 1;",
  });
  project.msdmd(["run"]);
  project.msdmd(["mutate", "fee"]);
  project.write({ "changed.test.mjs": suite("changed", "void 0;"), "unrun.test.mjs": suite("unrun", "") });
  return (made = { project, file: pageOf(project) });
}

t.test("the page says what status says, worst first", async (t) => {
  const { project, file } = mixed();
  const status = project.json(["status"]);
  await withPage(file, async (page, faults) => {
    t.same(await texts(page, "#rung"), [status.rung]);
    t.same(
      (await texts(page, ".tile")).map((text) => text.split(" ", 2).join(" ")),
      ["1 mutation-verified", "1 test-backed", "5 implemented-prototype", "1 deprecated"],
    );
    t.same(await texts(page, "#states li"), [
      "3 checks passed",
      "2 checks failed",
      "1 check stale",
      "1 check not run",
      "2 gaps",
    ]);
    t.same(await texts(page, ".notice li"), status.blockers);
    t.same(
      (await texts(page, "summary")).map((text) => text.replace(/ a case →.*/, "")),
      [
        "broken failing implemented-prototype",
        "orphan no check implemented-prototype",
        "changed stale implemented-prototype",
        "unrun not run implemented-prototype",
        "fee survivors mutation-verified",
        "capped implemented-prototype",
        "backed test-backed",
        "retired deprecated",
      ],
    );
    await openAll(page);
    const ids = await listed(page);
    for (const { id, blockers, mutation } of status.contracts) {
      const body = (await page.locator(".body").nth(ids.indexOf(id)).textContent())!;
      const mutants = mutation ? [...mutation.falsifiers[0].changes, ...mutation.survivors] : [];
      const missing = [...blockers, ...mutants.map(({ diff }) => diff)].filter(
        (text) => !body.includes(text),
      );
      t.same(missing, [], id);
    }
    t.match(await texts(page, ".edit:has(.earned-the-rung)"), [
      /^caught earned the rung .* caught by test_fee/,
    ]);
    t.match(await page.locator(".trace").allTextContents(), [
      /^step one\nstep two\n[^]*at broken.test.mjs:\d+[^]*some output/,
      /^nobody asked/,
    ]);
    t.match(await texts(page, ".body:has(.mark.stale)"), [
      /PASS on .* which no longer counts: .*changed.test.mjs.* in node \d+\./,
    ]);
    t.same(await texts(page, "#gaps .flag, #strays code, #bare li"), [
      "GAP",
      "GAP",
      "test_ghost",
      "bare.mjs",
    ]);
    t.same((await page.locator(".node title").allTextContents()).sort(), [
      "backed: test-backed",
      "broken: implemented-prototype",
      "capped: implemented-prototype",
      "changed: implemented-prototype",
      "fee: mutation-verified",
      "no check: missing",
      "orphan: implemented-prototype",
      "retired: deprecated",
      "test_backed: passed",
      "test_broken: failed",
      "test_capped: passed",
      "test_changed: stale",
      "test_fee: passed",
      "test_unrun: not-run",
      "unrun: implemented-prototype",
    ]);
    t.same(
      [await page.locator(".edge").count(), await page.locator(".edge.requires").count(), faults],
      [8, 1, []],
    );
  });
  // Playwright cannot turn off a stock Firefox's scripts.
  if (process.env.FIREFOX) return;
  await withPage(
    file,
    async (page) =>
      t.same(await texts(page, "#rung, .tile b"), [status.rung, "1", "1", "5", "1"], "with no script"),
    { javaScriptEnabled: false },
  );
});

t.test("a check lists its own environments, and the cases that it skipped", async (t) => {
  const { project } = mixed();
  const status = project.json(["status"]);
  const check = status.checks.find(({ id }) => id === "test_backed");
  check.last.versions.python = "3.12.1";
  check.note = "9 of 10 cases skipped";
  check.environments = [
    { runtime: "node 22.1", platform: "linux-x64", state: "passed" },
    { name: "dom", runtime: "node 22.1", platform: "linux-x64", state: "not-run" },
  ];
  const origin = { project: "shop", madeAt: new Date().toISOString() };
  project.write({ ".msdmd/made.html": statusPage(status, () => [], origin) });
  await withPage(project.path(".msdmd/made.html"), async (page) => {
    await page.getByRole("searchbox").fill("cases skipped");
    await openAll(page);
    t.same(await texts(page, "#promises :is(.environment, .trace)"), [
      "passed in node 22.1, linux-x64",
      "not run in dom (node 22.1, linux-x64)",
      "9 of 10 cases skipped",
    ]);
    t.notMatch((await texts(page, "#promises .check"))[0], /python/);
  });
});

t.test("search and filters narrow the list and the graph alike", async (t) => {
  await withPage(mixed().file, async (page) => {
    const shown = async () => {
      const ids = await listed(page);
      const drawn = await page.locator("#graph a title").allTextContents();
      t.same(drawn.map((title) => title.split(":")[0]).sort(), ids.toSorted());
      return ids;
    };
    const found = async (words: string) => (await page.getByRole("searchbox").fill(words), shown());
    t.same(await found("OPENS cafe"), ["backed"], "by wording, in any order, case or accent");
    t.same(await found("step two"), ["broken"], "by failure");
    t.same([await found("failing"), await found("survived")], [["broken"], ["fee"]], "by badge");
    t.same(await found("test_unrun"), ["unrun"], "by check");
    const { survivors } = mixed().project.json(["explain", "fee"]).contracts[0].mutation;
    t.same([await found("small order"), await found(survivors[0].id)], [["fee"], ["fee"]], "by edit");
    t.same([await found(".*"), await texts(page, "#promises .pager span")], [[], ["No promises match"]]);
    await found("");
    const chosen = async (name: string, value: string) => (
      await page.locator(`[name=${name}]`).selectOption(value),
      shown()
    );
    t.same(await chosen("class", "money"), ["fee", "backed"]);
    t.same(await chosen("module", "a.mjs"), ["backed"]);
    t.same(await chosen("rung", "deprecated"), []);
    await page.reload();
    t.same(await chosen("trouble", "survivors"), ["fee"]);
  });
});

t.test("the keyboard filters, searches, opens and follows links", async (t) => {
  await withPage(mixed().file, async (page) => {
    const press = async (...keys: string[]) => {
      for (const key of keys) await page.keyboard.press(key);
    };
    await press("Tab", "Tab", "Space");
    t.same(
      [await listed(page), await texts(page, "[aria-pressed=true] span")],
      [["backed"], ["test-backed"]],
    );
    await press("Space", "/", ..."capped", "Tab", "Tab", "Tab", "Tab", "Tab", "Enter");
    t.same(await listed(page), ["capped"]);
    await page.locator(".body").waitFor();
    await press("Tab", "Enter");
    await page.locator("#promises .trace").waitFor();
    t.match(await focused(page), /^broken/, "a required promise that the search was hiding");
    t.equal((await listed(page)).length, 8);
    await page.locator("#graph a").last().press("Enter");
    await page.locator(".diff").first().waitFor();
    t.match([await focused(page), page.url()], [/^fee/, /#promise=fee$/]);
  });
});

t.test("axe finds nothing, light or dark, wide or narrow", async (t) => {
  const backgrounds = new Set();
  for (const colorScheme of ["light", "dark"] as const)
    await withPage(
      mixed().file,
      async (page) => {
        t.same(await violations(page), [], `${colorScheme} and closed`);
        await openAll(page);
        backgrounds.add(await page.evaluate("getComputedStyle(document.body).backgroundColor"));
        for (const width of [1280, 320]) {
          await page.setViewportSize({ width, height: 800 });
          const overflow = await overflowOf(page);
          t.same([await violations(page), overflow], [[], 0], `${colorScheme} at ${width}`);
        }
      },
      { colorScheme },
    );
  t.equal(backgrounds.size, 2);
});

t.test("markup in ids, promises, paths and failures stays text", async (t) => {
  const awkward = `</script><!--<script><img src=x onerror=alert(1)> ]]> &amp; "'$& \${x}`;
  const [id, file] = ['<b>"%41&#</b>', "<i> & \"é'.mjs"];
  const message = JSON.stringify(`${awkward}\n::error::a ##[group]\n\0\u202E${"x".repeat(500)}`);
  const project = new Project({
    [`<u>/${file}`]: contracts(
      "//",
      { id, then: awkward, class: awkward },
      { id: "__proto__", requires: id },
    ),
    "<u>/a.test.mjs": `${checks("//", { id: "test_it", proves: id })}export function test_it() { throw new Error(${message}); }`,
  });
  project.msdmd(["run", "--root", "<u>"]);
  project.msdmd(["report", "--root", "<u>", "--out", OUT]);
  t.notMatch(readFileSync(project.path(OUT), "utf8"), /[\0\u202E]/);
  await withPage(
    project.path(OUT),
    async (page, faults) => {
      await openAll(page);
      t.same([await texts(page, "h1"), await listed(page)], [["<u>"], [id, "__proto__"]]);
      t.same((await texts(page, "dd")).slice(0, 4), [
        "a case",
        awkward,
        awkward,
        `${file}:2 · link to this promise`,
      ]);
      t.match(
        await page.locator(".trace").textContent(),
        `${awkward}\n::error::a ##[group]\n\\u0000\\u202exxx`,
      );
      await page.locator("dd").getByRole("link", { name: id }).click();
      await page.locator(".promise").first().locator("summary:focus").waitFor();
      t.same([await page.locator("img, u, i, :not(.tile) > b, main script").count(), faults], [0, []]);
      t.equal(await overflowOf(page), 0);
    },
    { viewport: { width: 320, height: 800 } },
  );
});

t.test("of 5,000 contracts a page is drawn at a time, and each can be found", async (t) => {
  const ids = Array.from({ length: 5000 }, (_, at) => `c${String(at).padStart(4, "0")}`);
  const project = new Project({
    "a.py": contracts("#", ...ids),
    "test_a.py":
      checks("#", ...ids.slice(0, 4000).map((id) => ({ id: `test_${id}`, proves: `${id}, c0000` }))) +
      ids
        .slice(0, 4000)
        .map((id) => `def test_${id}(): pass\n`)
        .join(""),
  });
  await withPage(pageOf(project), async (page, faults) => {
    t.same(await texts(page, ".pager span"), ["1–25 of 5,000", "1–25 of 1,000"]);
    await page.getByLabel("Next promises").press("Enter");
    await page.keyboard.press("Tab");
    t.same(await listed(page), ids.slice(4025, 4050));
    t.match(await focused(page), /^c4025/);
    await page.getByRole("searchbox").fill("c399");
    t.same(await listed(page), ["c0000", ...ids.slice(3990, 4000)]);

    await page.goto(`${page.url()}#promise=c0000`);
    await page.reload();
    await page.locator(".body").waitFor();
    t.same(await texts(page, ".body .pager span"), ["1–10 of 4,000", "1–10 of 4,000"]);
    t.match(await page.locator(".node.more title").textContent(), "and 3995 more");
    t.ok((await page.locator("*").count()) < 1500, "the page's size does not grow with the project's");
    t.same([await violations(page), faults], [[], []]);
  });
});

t.test("exit 2 replaces an earlier page", async (t) => {
  const project = new Project({ "a.py": contracts("#", "promise") });
  const written = project.json(["report", "--out", OUT]);
  t.same(written, { schemaVersion: 1, file: OUT, rung: "implemented-prototype", status: 0 });
  t.same(schemaErrors("report", written), []);
  t.match(project.msdmd(["report"]), { status: 2, stderr: /needs --out FILE/ });
  t.match(project.msdmd(["report", "--out", "a.py/x"]), { status: 2, stderr: /^msdmd: cannot write .*\n$/ });
  t.equal(project.write({ "msdmd.json": '{ "<b>": 1 }' }).msdmd(["report", "--out", OUT]).status, 2);
  await withPage(project.path(OUT), async (page, faults) => {
    t.match(await texts(page, "h1, pre"), ["No verdict", /msdmd.json.*<b>/]);
    t.same([await page.locator("#rung").count(), await violations(page), faults], [0, [], []]);
  });
});
