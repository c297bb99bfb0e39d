// The HTML report of a large project: links, history, menus and the graph.
import { writeFileSync } from "node:fs";
import { pathToFileURL } from "node:url";
import type { Page } from "playwright-core";
import t from "tap";
import { checks, contracts } from "../support/blocks.js";
import { violations, withPage } from "../support/browser.js";
import { focused, isInView, listed, pageOf, placeOf, row, settled, texts } from "../support/page.js";
import { Project } from "../support/project.js";

const LONG = "a_refund_that_is_split_over_several_cards_never_loses_a_cent";
const ids = Array.from({ length: 90 }, (_, at) => `c${String(at).padStart(2, "0")}`);
const source = (some: string[]) =>
  contracts("#", ...some.map((id, at) => ({ id, class: at % 2 ? "odd" : "even", requires: LONG })));
const claims = Array.from({ length: 14 }, (_, at) => ({ id: `test_${at}`, proves: LONG }));
const project = new Project({
  "a.py": source(ids.slice(0, 70)),
  "b.py": source(ids.slice(70)) + contracts("#", LONG),
  "test_a.py":
    checks("#", ...claims) +
    [...claims, { id: "test_extra" }].map(({ id }) => `def ${id}(): pass\n`).join(""),
});
const file = pageOf(project);
const address = pathToFileURL(file).href;
writeFileSync(`${file}.other.html`, "<p>elsewhere");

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

  await t.test("Back returns the focus to the link that the keyboard followed", async (t) => {
    for (const [hash, link] of [
      ["#promise=c20", row(page, "c20").getByRole("link", { name: LONG })],
      ["", page.locator("#graph a").nth(3)],
      ["#gaps", page.locator("#states a")],
    ] as const) {
      await open(hash);
      await link.press("Enter");
      await settled(page);
      await page.goBack();
      await settled(page);
      t.ok(await link.evaluate((each) => each.matches(":focus")), hash);
    }
  });

  await t.test("the search finds a badge's words", async (t) => {
    await open();
    await page.getByRole("searchbox").fill("not run");
    t.same(await listed(page), [LONG]);
    await page.getByRole("searchbox").fill("implemented-prototype");
    t.same(await texts(page, "#promises .pager span"), ["1–25 of 91"]);
  });

  await t.test("long requirements run apart, unless they lead to the same promise", async (t) => {
    const crossing = ids.slice(0, 20).map((id, at) => ({ id, requires: `z${at}` }));
    await page.goto(pathToFileURL(pageOf(new Project({ "a.py": contracts("#", ...crossing) }))).href);
    const reaches = await page
      .locator(".edge.requires")
      .evaluateAll((edges) => edges.map((edge) => edge.getBoundingClientRect().right).sort((a, b) => a - b));
    const { x, width } = (await page.locator("#graph svg").boundingBox())!;
    t.same([reaches.length, reaches.filter((reach, at) => reach - reaches[at - 1] < 4)], [20, []]);
    t.ok(reaches.at(-1) <= x + width, "inside the picture");
  });

  t.same(
    faults.filter((fault) => !fault.startsWith("file:")),
    [],
  );
});
