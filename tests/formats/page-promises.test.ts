import t from "tap";
import { servePage } from "../../src/servers/watch/page-server.js";
import { Session } from "../../src/session/session.js";
import { contracts } from "../support/blocks.js";
import { violations, withPage } from "../support/browser.js";
import { isInView, openAll, overflowOf, pageOf, placeOf, row, suite, texts } from "../support/page.js";
import { Project } from "../support/project.js";

// === CHECKS ===
// id: check_page_matches_status
//   proves: page_shows_the_status
//   call: self::the page has the rungs and failures of status
//   mutates: tempdir
//   cleanup: tempdir_teardown
//
// id: check_page_awkward_text
//   proves: page_is_self_contained
//   call: self::markup in a promise stays text, and loads nothing
//   mutates: tempdir
//   cleanup: tempdir_teardown
//
// id: check_page_under_axe
//   proves: page_is_accessible
//   call: self::axe finds nothing on a dark phone, where the keyboard opens a promise
//   mutates: tempdir
//   cleanup: tempdir_teardown
//
// id: check_page_keeps_place
//   proves: page_keeps_the_place
//   call: self::reload, Back and Forward keep the place
//   mutates: tempdir
//   cleanup: tempdir_teardown
//
// id: check_page_outlives_its_server
//   proves: served_page_says_when_it_is_not_live
//   call: self::a page whose server has stopped says so, wherever it is scrolled to
//   mutates: tempdir
//   cleanup: tempdir_teardown
// === END CHECKS ===

t.test("the page has the rungs and failures of status", async (t) => {
  const project = new Project({
    "a.mjs": contracts("//", "kept", "broken"),
    "kept.test.mjs": suite("kept", ""),
    "broken.test.mjs": suite("broken", 'assert.fail("off by one");'),
  });
  project.msdmd(["run"]);
  await withPage(pageOf(project), async (page) => {
    t.same(await texts(page, ".tile b, .badges"), [
      "0",
      "1",
      "1",
      "failing implemented-prototype",
      "test-backed",
    ]);
    await openAll(page);
    t.match(await texts(page, ".trace"), [/^off by one at broken.test.mjs/]);
  });
});

t.test("markup in a promise stays text, and loads nothing", async (t) => {
  const then = "</script><img src=x>";
  await withPage(
    pageOf(new Project({ "a.py": contracts("#", { id: "promise", then }) })),
    async (page, faults) => {
      t.same(
        [await texts(page, ".wording"), await page.locator("img").count(), faults],
        [[`a case → ${then}`], 0, []],
      );
    },
  );
});

t.test("axe finds nothing on a dark phone, where the keyboard opens a promise", async (t) => {
  await withPage(
    pageOf(new Project({ "a.py": contracts("#", "promise") })),
    async (page) => {
      for (const key of ["/", "Tab", "Tab", "Tab", "Tab", "Tab", "Enter"]) await page.keyboard.press(key);
      t.same((await placeOf(page)).open, ["promise"]);
      t.same([await violations(page), await overflowOf(page)], [[], 0]);
    },
    { colorScheme: "dark", viewport: { width: 320, height: 800 } },
  );
});

t.test("reload, Back and Forward keep the place", async (t) => {
  const entries = Array.from({ length: 60 }, (_, at) => ({ id: `c${at}`, requires: "base" }));
  await withPage(pageOf(new Project({ "a.py": contracts("#", "base", ...entries) })), async (page) => {
    await page.locator("[name=module]").selectOption("a.py");
    await page.getByLabel("Next promises").click();
    await row(page, "c45").locator("summary").click();
    const link = row(page, "c45").getByRole("link", { name: "base" });
    await link.scrollIntoViewIfNeeded();
    const left = await placeOf(page);
    t.match(left, { open: ["c45"], pagers: ["26–50 of 61"], scrolled: /^[1-9]/ });
    await link.click();
    const reached = await placeOf(page);
    await page.goBack();
    t.same(await placeOf(page), left, "Back");
    await page.reload();
    t.same(await placeOf(page), left, "reload");
    await page.goForward();
    t.same(await placeOf(page), reached, "Forward");
  });
});

t.test("a page whose server has stopped says so, wherever it is scrolled to", async (t) => {
  const ids = Array.from({ length: 30 }, (_, at) => `c${at}`);
  const server = await servePage(Session.open(new Project({ "a.py": contracts("#", ...ids) }).root), 0);
  t.teardown(() => server.close());
  await withPage(
    undefined,
    async (page) => {
      await page.goto(server.url);
      await page.locator("#live.running").waitFor();
      server.close();
      await page.locator("#live:not(.running)").waitFor({ state: "attached" });
      t.match(await texts(page, "#live"), [/no longer live/]);
      for (const y of [0, 700, 99_999]) {
        await page.evaluate(`scrollTo(0, ${y})`);
        t.ok(await isInView(page, "#live"), `at ${y}`);
      }
    },
    { offline: false },
  );
});
