// The script of the HTML report: the promises, their graph and the gaps, from the data in the page.
import type { PageContract, PageData } from "./data.js";
import { append, type Child, element } from "./elements.js";
import { filters } from "./filters.js";
import { followLinks } from "./links.js";
import { listOf, pagedList } from "./paged-list.js";
import { picture } from "./picture.js";
import { promiseRow, witness } from "./promise-row.js";

const PAGE_SIZE = 25;
const LEGEND = "The listed promises, and the checks that claim them. An arc points to a required promise.";

const data = JSON.parse(document.getElementById("data")!.textContent) as PageData;
const { contracts, checks, gaps, modulesWithoutContracts } = data;
const ids = new Set(contracts.map(({ id }) => id));
const claiming = new Set(contracts.flatMap(({ witnesses }) => witnesses));
const strays = checks.filter((_, index) => !claiming.has(index));
const rows = new Map<PageContract, HTMLDetailsElement>();
const canvas = element("div", { class: "picture" });
const list = pagedList(
  {
    noun: "promises",
    size: PAGE_SIZE,
    // A row is kept, so that it stays open while the search changes around it.
    row: (contract) =>
      rows.get(contract) ?? rows.set(contract, promiseRow(contract, checks, ids)).get(contract),
    onPage: (page) => canvas.replaceChildren(page.length > 0 ? picture(page, checks) : ""),
  },
  contracts,
);
const chosen = filters(data, () => list.show(chosen.matching()));

append(document.querySelector("main")!, [
  chosen.node,
  element(
    "div",
    { class: "columns" },
    section("promises", "Promises", list.node),
    section("graph", "Graph", [canvas, element("p", { class: "dim legend" }, LEGEND)]),
  ),
  gaps.length > 0 && section("gaps", "Gaps", listOf("gaps", PAGE_SIZE, gaps, gapRow)),
  strays.length > 0 &&
    section("strays", "Checks that prove no contract", listOf("checks", 10, strays, witness)),
  modulesWithoutContracts.length > 0 &&
    section(
      "bare",
      "Modules without contracts",
      listOf("modules", 10, modulesWithoutContracts, (file) => element("code", {}, file)),
    ),
]);
followLinks(reveal);

function section(id: string, title: string, content: Child): HTMLElement {
  const heading = element("h2", { id: `${id}-heading` }, title);
  return element("section", { id, class: "card", "aria-labelledby": heading.id }, heading, content);
}

function gapRow({ message, place, remedy, baselined }: PageData["gaps"][number]): Child {
  return [
    element("span", { class: baselined ? "flag" : "flag gap" }, baselined ? "in the baseline" : "GAP"),
    ` ${message}`,
    element("p", { class: "dim" }, `${place} · ${remedy}`),
  ];
}

function reveal(id: string): void {
  const contract = contracts.find((each) => each.id === id);
  if (!contract) return;
  if (!chosen.matching().includes(contract)) chosen.clear();
  const matching = chosen.matching();
  list.show(matching, matching.indexOf(contract));
  const row = rows.get(contract)!;
  row.open = true;
  row.querySelector("summary")!.focus({ preventScroll: true });
  row.scrollIntoView();
}
