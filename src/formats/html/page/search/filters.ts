// The search box, the menus and the rung tiles. They show the view's filters, and change them.
import { RUNGS } from "../../../../model/rung.js";
import { TROUBLES } from "../data.js";
import { element } from "../elements.js";
import { type Filters, NO_FILTERS, view } from "../place/view.js";
import { report } from "../report.js";
import { choiceLabels } from "./counts.js";
import { MENU_NAMES, type MenuName, MENUS } from "./matches.js";

export interface FilterControls {
  node: HTMLElement;
  draw(): void;
}

const FIXED_CHOICES: Partial<Record<MenuName, readonly string[]>> = {
  rung: [...RUNGS.toReversed(), "deprecated"],
  trouble: TROUBLES,
};

export function filterControls(onChange: (change: Partial<Filters>) => void): FilterControls {
  // Without autocomplete="off", a browser fills the controls in on Back and tells no script.
  const attributesOf = (name: string): Record<string, string> => ({
    name,
    autocomplete: "off",
    "data-key": name,
  });
  const search = element("input", {
    ...attributesOf("search"),
    type: "search",
    placeholder: "Id, wording, file:line, failure or mutant",
    spellcheck: "false",
  });
  const menus = MENU_NAMES.map((name) => ({ name, select: element("select", attributesOf(name)) }));
  const clear = element("button", { type: "button", class: "clear" }, "Clear filters");
  const tiles = [...document.querySelectorAll<HTMLElement>("[data-rung]")];

  for (const control of [search, ...menus.map(({ select }) => select)])
    control.addEventListener("input", () => onChange({ [control.name]: control.value }));
  clear.addEventListener("click", () => {
    onChange(NO_FILTERS);
    search.focus();
  });
  for (const tile of tiles) {
    const rung = tile.dataset["rung"]!;
    tile.addEventListener("click", () => onChange({ rung: view.filters.rung === rung ? "" : rung }));
  }
  document.addEventListener("keydown", (event) => {
    const isTyping = (event.target as Element).closest("input, select") !== null;
    if (event.key !== "/" || isTyping || event.ctrlKey || event.metaKey) return;
    event.preventDefault();
    search.focus();
  });

  return {
    node: element(
      "div",
      { class: "filters", role: "search" },
      element("div", { class: "search" }, clear, element("label", {}, "Search", search)),
      menus.map(({ name, select }) => element("label", {}, name[0]!.toUpperCase() + name.slice(1), select)),
    ),
    draw() {
      const { filters } = view;
      if (search.value !== filters.search) search.value = filters.search;
      for (const { name, select } of menus) drawMenu(name, select);
      for (const tile of tiles)
        tile.setAttribute("aria-pressed", String(tile.dataset["rung"] === filters.rung));
      clear.hidden = Object.values(filters).every((value) => value === "");
    },
  };
}

/** Options are relabelled in place, so that a menu that is open or being typed in is not disturbed. */
function drawMenu(name: MenuName, select: HTMLSelectElement): void {
  const chosen = view.filters[name];
  if (select.length === 0) {
    const values = FIXED_CHOICES[name] ?? [...new Set(report.contracts.flatMap(MENUS[name]))].sort();
    for (const value of ["", ...values]) select.add(new Option("Any", value));
  }
  select.value = chosen;
  // A fresh report may lack the class or module that was chosen.
  if (select.value !== chosen) select.add(new Option("", chosen, false, true));
  const labelOf = choiceLabels(name, view.filters);
  for (const option of Array.from(select.options).slice(1)) {
    const label = labelOf(option.value);
    if (option.textContent !== label) option.textContent = label;
  }
}
