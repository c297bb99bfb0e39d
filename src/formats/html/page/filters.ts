// The search box and the filters, and which promises they let through.
import { type PageContract, type PageData, TROUBLES } from "./data.js";
import { RUNGS } from "../../../model/rung.js";
import { element } from "./elements.js";

export interface Filters {
  node: HTMLElement;
  matching(): PageContract[];
  clear(): void;
}

export function filters({ contracts, checks }: PageData, onChange: () => void): Filters {
  const search = element("input", {
    type: "search",
    placeholder: "Id, wording, file or failure",
    spellcheck: "false",
  });
  const facets = [
    facet("Rung", contracts, ({ rung }) => [rung], [...RUNGS.toReversed(), "deprecated"]),
    facet("Trouble", contracts, ({ troubles }) => troubles, [...TROUBLES]),
    facet("Class", contracts, ({ classes }) => classes),
    facet("Module", contracts, ({ file }) => [file]),
  ];
  const searchLabel = element("label", { class: "search" }, "Search", search);
  const node = element(
    "div",
    { class: "filters", role: "search" },
    searchLabel,
    facets.map(({ label }) => label),
  );

  const rung = facets[0]!.select;
  const tiles = [...document.querySelectorAll<HTMLElement>("[data-rung]")];
  const changed = (): void => {
    for (const tile of tiles) tile.setAttribute("aria-pressed", String(tile.dataset["rung"] === rung.value));
    onChange();
  };
  node.addEventListener("input", changed);
  for (const tile of tiles)
    tile.addEventListener("click", () => {
      rung.value = rung.value === tile.dataset["rung"] ? "" : tile.dataset["rung"]!;
      changed();
    });
  document.addEventListener("keydown", (event) => {
    if (event.key !== "/" || event.target === search || event.ctrlKey || event.metaKey) return;
    event.preventDefault();
    search.focus();
  });

  let texts: { contracts: string[]; checks: string[] } | undefined;
  const holds = (index: number, word: string): boolean => {
    texts ??= {
      contracts: contracts.map(({ id, file, fields }) => folded([id, file, ...Object.values(fields)])),
      checks: checks.map(({ id, place, call, details }) => folded([id, place, call, details])),
    };
    return (
      texts.contracts[index]!.includes(word) ||
      contracts[index]!.witnesses.some((check) => texts!.checks[check]!.includes(word))
    );
  };
  return {
    node,
    matching() {
      const words = folded([search.value]).split(/\s+/).filter(Boolean);
      const tests = facets.map(({ test }) => test());
      return contracts.filter(
        (contract, index) =>
          tests.every((test) => test(contract)) && words.every((word) => holds(index, word)),
      );
    },
    clear() {
      for (const control of [search, ...facets.map(({ select }) => select)]) control.value = "";
      changed();
    },
  };
}

interface Facet {
  label: HTMLElement;
  select: HTMLSelectElement;
  /** For what is selected now. */
  test(): (contract: PageContract) => boolean;
}

function facet(
  name: string,
  contracts: PageContract[],
  valuesOf: (contract: PageContract) => string[],
  order?: string[],
): Facet {
  const counts = new Map<string, number>();
  for (const value of contracts.flatMap(valuesOf)) counts.set(value, (counts.get(value) ?? 0) + 1);
  const options = (order ?? [...counts.keys()].sort()).map(
    (value) => new Option(`${value} (${counts.get(value) ?? 0})`, value),
  );
  const select = element("select", { name: name.toLowerCase() }, new Option("Any", ""), options);
  return {
    label: element("label", {}, name, select),
    select,
    test() {
      const { value } = select;
      return (contract) => value === "" || valuesOf(contract).includes(value);
    },
  };
}

/** Without case or accents. */
function folded(texts: string[]): string {
  return texts
    .join("\n")
    .normalize("NFD")
    .replace(/[\u0300-\u036F]/g, "")
    .toLowerCase();
}
