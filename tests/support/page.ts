// Makes the HTML report of a test project, and reads what a browser shows of it.
import type { Page } from "playwright-core";
import { checks } from "./blocks.js";
import type { Project } from "./project.js";

export const OUT = ".msdmd/report.html";

export function pageOf(project: Project) {
  const { status, stderr } = project.msdmd(["report", "--out", OUT]);
  if (status !== 0) throw new Error(stderr);
  return project.path(OUT);
}

export const suite = (id: string, body: string, imports = "") =>
  `${checks("//", { id: `test_${id}`, proves: id })}import assert from "node:assert";\n${imports}\nexport function test_${id}() { ${body} }\n`;

export const texts = async (page: Page, selector: string) =>
  (await page.locator(selector).allInnerTexts()).map((text) => text.replace(/\s+/g, " ").trim());
export const listed = (page: Page) => texts(page, ".promise .id");
export const focused = async (page: Page) => (await texts(page, ":focus"))[0];

export async function openAll(page: Page) {
  for (const summary of await page.locator("summary").all()) await summary.click();
  await page.locator(".promise").last().locator(".body").waitFor();
}

export const row = (page: Page, id: string) => page.locator(`[data-key="promise ${id}"]`);

/** Waits for the next frame, by when the page has handled every event so far. */
export const settled = (page: Page) =>
  page.evaluate("new Promise((done) => requestAnimationFrame(() => setTimeout(done)))");

/** All that a reader would call their place. */
export async function placeOf(page: Page) {
  await settled(page);
  return {
    controls: await page.evaluate(
      '[...document.querySelectorAll("input, select")].map((each) => each.value)',
    ),
    listed: await listed(page),
    open: await texts(page, ".promise[open] .id"),
    pagers: await texts(page, ".pager span"),
    scrolled: await page.evaluate("Math.round(scrollY)"),
  };
}

export async function isInView(page: Page, selector: string) {
  await settled(page);
  const box = await page.locator(selector).boundingBox();
  return box !== null && box.y > -1 && box.y + box.height < page.viewportSize()!.height + 1;
}

/** By how many pixels the page can be scrolled sideways. */
export const overflowOf = (page: Page) =>
  page.evaluate("document.documentElement.scrollWidth - document.documentElement.clientWidth");
