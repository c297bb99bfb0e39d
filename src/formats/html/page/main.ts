// The script of the HTML report: draws the promises, their graph and the gaps from the page's data and the view.
import { append, type ElementContent, element } from "./elements.js";
import { picture } from "./graph/picture.js";
import { checksListName, promiseKey } from "./list/keys.js";
import { pagedList, shortList } from "./list/paged-list.js";
import { promiseRow } from "./list/promise-row.js";
import { checkList, gapList } from "./list/rows.js";
import { arrive, turnTo } from "./place/arrive.js";
import { keepPlaces, type ReaderPlace } from "./place/history.js";
import { listedContracts } from "./place/pinned.js";
import { returnTo } from "./place/position.js";
import { view } from "./place/view.js";
import { loose, report } from "./report.js";
import { filterControls } from "./search/filters.js";
import { matchesOf, sizeOf } from "./search/matches.js";

const LEGEND =
  "The listed promises, and the checks that claim them. A line on the right points to a required promise.";

const notice = element("p", {
  id: "notice",
  class: "card",
  role: "alert",
  tabindex: -1,
  "data-key": "notice",
});
const canvas = element("div", { class: "picture" });
const looseMatches = element("div", { id: "loose" });
const below = element("div", { class: "below" });
const list = pagedList({
  name: "promises",
  noun: "promises",
  size: 25,
  row: promiseRow,
  onPage: (page) => canvas.replaceChildren(page.length > 0 ? picture(page) : ""),
});
const controls = filterControls((change) => {
  Object.assign(view.filters, change);
  Object.assign(view.starts, { promises: 0, "matching gaps": 0, "matching checks": 0 });
  view.notice = "";
  view.pinned = [];
  drawMatches();
});

append(document.querySelector("main")!, [
  notice,
  controls.node,
  element(
    "div",
    { class: "columns" },
    section("promises", "Promises", [list.node, looseMatches]),
    section("graph", "Graph", [canvas, element("p", { class: "dim legend" }, LEGEND)]),
  ),
  below,
]);
keepPlaces({
  arrive: () => arrive(draw),
  restore,
  isEmpty: () => listedContracts().length + sizeOf(matchesOf(view.filters)) === 0,
});

function restore({ view: saved, position }: ReaderPlace): void {
  Object.assign(view, saved);
  if (view.notice) {
    // What the address names may have been declared since.
    arrive(draw);
    if (!view.notice) return;
  }
  // In a fresh report with fewer promises, the one that was being read may be on an earlier page.
  const read = report.contracts.find(({ key }) => promiseKey(key) === position.anchor?.key);
  if (read) turnTo(read);
  draw();
  returnTo(position);
}

function draw(): void {
  drawMatches();
  const { gaps, modulesWithoutContracts: modules } = report;
  const moduleRow = (file: string): ElementContent => element("code", {}, file);
  fill(below, [
    gaps.length > 0 && section("gaps", "Gaps", gapList("gaps", [...gaps.keys()])),
    loose.checks.length > 0 &&
      section("strays", "Checks that prove no contract", checkList(checksListName(undefined), loose.checks)),
    modules.length > 0 &&
      section("bare", "Modules without contracts", shortList("modules", "modules", modules, moduleRow)),
  ]);
}

function drawMatches(): void {
  const { looseChecks, looseGaps } = matchesOf(view.filters);
  notice.textContent = view.notice;
  controls.draw();
  list.show(listedContracts());
  fill(looseMatches, [
    looseGaps.length > 0 && [
      element("h3", {}, "Gaps that touch no promise"),
      gapList("matching gaps", looseGaps),
    ],
    looseChecks.length > 0 && [
      element("h3", {}, "Checks that prove no contract"),
      checkList("matching checks", looseChecks),
    ],
  ]);
}

function section(id: string, title: string, content: ElementContent): HTMLElement {
  const heading = element("h2", { id: `${id}-heading` }, title);
  const attributes = {
    id,
    class: "card",
    tabindex: -1,
    "data-key": `section ${id}`,
    "aria-labelledby": heading.id,
  };
  return element("section", attributes, heading, content);
}

function fill(parent: Element, content: ElementContent): void {
  parent.replaceChildren();
  append(parent, content);
}
