// The HTML report of a large project: links, history, menus and the graph.
import { once } from "node:events";
import { writeFileSync } from "node:fs";
import { createServer, type ServerResponse } from "node:http";
import type { AddressInfo } from "node:net";
import { pathToFileURL } from "node:url";
import type { Page } from "playwright-core";
import t from "tap";
import { renderPage } from "../../src/commands/report/render-page.js";
import { Session } from "../../src/session/session.js";
import { checks, contracts } from "../support/blocks.js";
import { violations, withPage } from "../support/browser.js";
import { focused, listed, pageOf, placeOf, row, settled, texts } from "../support/page.js";
import { Project } from "../support/project.js";

const LONG = "a_refund_that_is_split_over_several_cards_never_loses_a_cent";
const ids = Array.from({ length: 90 }, (_, at) => `c${String(at).padStart(2, "0")}`);
const source = (some: string[]) =>
  contracts("#", ...some.map((id, at) => ({ id, class: at % 2 ? "odd" : "even", requires: LONG })));
const claims = Array.from({ length: 14 }, (_, at) => ({ id: `test_${at}`, proves: LONG }));
const large = () =>
  new Project({
    "a.py": source(ids.slice(0, 70)),
    "b.py": source(ids.slice(70)) + contracts("#", LONG),
    "test_a.py":
      checks("#", ...claims) +
      [...claims, { id: "test_extra" }].map(({ id }) => `def ${id}(): pass\n`).join(""),
  });
const project = large();
const file = pageOf(project);
const address = pathToFileURL(file).href;
writeFileSync(`${file}.other.html`, "<p>elsewhere");

const isInView = async (page: Page, selector: string) => {
  await settled(page);
  const box = await page.locator(selector).boundingBox();
  return box !== null && box.y > -1 && box.y + box.height < 901;
};
const leaveAndComeBack = async (page: Page) => {
  await page.goto(`${address}.other.html`);
  await page.goBack();
};
const choices = (page: Page, menu: string) =>
  page.locator(`[name=${menu}] option:not([value=""])`).allTextContents();

await withPage(file, async (page, faults) => {
  const open = async (hash = "") => {
    await page.goto(`${address}.other.html`);
    await page.goto(address + hash);
  };

  await t.test("a linked promise far down the list stays in view", async (t) => {
    const summary = '[data-key="summary of c72"]';
    await open("#promise=c72");
    t.ok(await isInView(page, summary), "on arrival");
    await page.reload();
    t.ok(await isInView(page, summary), "after a reload");
    await leaveAndComeBack(page);
    t.ok(await isInView(page, summary), "after Back");
    await page.goto(`${address}#promise=c20`);
    t.ok(await isInView(page, '[data-key="summary of c20"]'), "after the address is edited");
    await page.goBack();
    t.ok(await isInView(page, summary), "and Back from there");
  });

  await t.test("controls and list agree after leaving and coming Back", async (t) => {
    await open();
    await page.getByRole("searchbox").fill("c7");
    await page.locator("[name=class]").selectOption("odd");
    await page.locator(".tile.implemented-prototype").click();
    const left = await placeOf(page);
    t.same(left.listed, ["c71", "c73", "c75", "c77", "c79"]);
    await leaveAndComeBack(page);
    t.same(
      [await placeOf(page), await texts(page, "[aria-pressed=true] span")],
      [left, ["implemented-prototype"]],
    );

    await row(page, "c73").locator("summary").click();
    const before = await placeOf(page);
    await row(page, "c73").getByRole("link", { name: LONG }).dispatchEvent("click");
    t.match(await placeOf(page), { controls: [/^$/, /^$/, /^$/, /^$/, /^$/], open: [LONG] });
    await page.goBack();
    t.same(await placeOf(page), before, "a link that had to clear the filters");
  });

  await t.test("menus count what choosing would show, and can be cleared", async (t) => {
    await open();
    t.match(await texts(page, "#states li"), ["14 checks not run", "91 gaps"]);
    t.same(
      (await choices(page, "trouble")).filter((label) => !label.endsWith("(0)")),
      ["gap (91)", "no check (90)", "not run (1) · 14 checks"],
    );
    await page.locator("[name=trouble]").selectOption("gap");
    t.match(await texts(page, "#promises .pager span, #loose li"), ["1–25 of 90", /^GAP .*test_extra/]);
    await page.locator("[name=module]").selectOption("b.py");
    t.same(await choices(page, "class"), ["even (10)", "odd (10)", "unclassified (0)"]);
    t.same(await choices(page, "module"), ["a.py (70)", "b.py (20)"]);
    await page.getByRole("button", { name: "Clear filters" }).click();
    t.match(await placeOf(page), { controls: [/^$/, /^$/, /^$/, /^$/, /^$/], pagers: ["1–25 of 91"] });
  });

  await t.test("a link to nothing says so", async (t) => {
    await open("#promise=gone");
    t.match(await texts(page, "[role=alert]"), [/no promise "gone"/]);
    await page.goto(`${address}#check=lost`);
    t.match(await texts(page, "[role=alert]"), [/no check "lost"/]);
    t.ok(await isInView(page, "[role=alert]"));
    t.same(await violations(page), []);
  });

  await t.test("the search finds a file and line, and a menu keeps a slash", async (t) => {
    await open();
    const found = async (words: string) => (await page.getByRole("searchbox").fill(words), listed(page));
    t.same([await found("b.py:2"), await found("test_a.py:2")], [["c70"], [LONG]]);
    await page.locator("[name=module]").press("/");
    t.equal(await page.locator(":focus").getAttribute("name"), "module");
  });

  await t.test("the graph has every requirement, whole labels, and checks that lead somewhere", async (t) => {
    await open();
    t.equal(await page.locator(".edge.requires").count(), 25);
    const required = page.locator("#graph a").last();
    t.equal(await required.locator("text").last().textContent(), LONG);
    const [frame, label] = [
      await required.locator("rect").boundingBox(),
      await required.locator("text").last().boundingBox(),
    ];
    t.ok(
      label!.x + label!.width <= frame!.x + frame!.width &&
        label!.y + label!.height <= frame!.y + frame!.height,
    );
    await required.click();
    await page.locator("#graph").getByRole("link", { name: "test_3: not-run" }).click();
    t.match(await focused(page), /^not run test_3 /);
    await page.goto(`${address}#check=test_12`);
    t.match([await focused(page), await isInView(page, ".check:focus")], [/^not run test_12 /, true]);
  });

  t.same(faults, []);
});

t.test("a served page reloads on an event, and follows the open promise to where it has moved", async (t) => {
  const live = large();
  const render = async () => (await renderPage(Session.open(live.root), { reloadOn: "/events" })).html;
  const streams: ServerResponse[] = [];
  const server = createServer(async ({ url }, response) => {
    if (url !== "/events") return void response.setHeader("content-type", "text/html").end(await render());
    streams.push(response.writeHead(200, { "content-type": "text/event-stream" }));
    response.flushHeaders();
    server.emit("subscribed");
  }).listen(0, "127.0.0.1");
  t.teardown(() => void (server.close(), server.closeAllConnections()));
  await once(server, "listening");
  await withPage(
    undefined,
    async (page) => {
      const loaded = (action: () => unknown) =>
        Promise.all([once(server, "subscribed"), page.waitForEvent("load"), action()]);
      const change = (files: Record<string, string>) =>
        loaded(() => (live.write(files), streams.at(-1)!.write("data: changed\n\n")));
      await loaded(() => page.goto(`http://127.0.0.1:${(server.address() as AddressInfo).port}/`));
      await page.getByRole("searchbox").fill("a.py");
      await row(page, "c20").locator("summary").click();
      await settled(page);
      const top = async () => Math.round((await row(page, "c20").boundingBox())!.y);
      const before = await top();
      await change({ "msdmd.json": "{" });
      t.same(await texts(page, "h1"), ["No verdict"]);
      await change({
        "msdmd.json": "{}",
        "a.py": source([...ids.slice(30, 55), ...ids.slice(0, 30), ...ids.slice(55, 70)]),
      });
      t.match(await placeOf(page), { controls: ["a.py"], open: ["c20"], pagers: ["26–50 of 71"] });
      t.ok(Math.abs((await top()) - before) <= 1);
    },
    { offline: false },
  );
});
