// A list that holds one page of its items at a time, which keeps the report quick at any size.
import { type Child, element } from "./elements.js";

export interface PagedList<Item> {
  node: HTMLElement;
  /** Opens at the page that holds the item of this index. */
  show(items: Item[], index?: number): void;
}

interface Options<Item> {
  /** In the plural. */
  noun: string;
  size: number;
  row(item: Item): Child;
  onPage?(items: Item[]): void;
}

export function pagedList<Item>({ noun, size, row, onPage }: Options<Item>, first: Item[]): PagedList<Item> {
  let [items, start] = [first, 0];
  const rows = element("ul", { class: "rows" });
  const range = element("span", { role: "status" });
  const [previous, next] = [turner("Previous", -size), turner("Next", size)];
  const node = element("div", {}, rows, element("div", { class: "pager" }, range, previous, next));

  function turner(label: string, step: number): HTMLButtonElement {
    const button = element("button", { type: "button", "aria-label": `${label} ${noun}` }, label);
    button.addEventListener("click", () => {
      if (items[start + step] === undefined) return;
      show(items, start + step);
      // The keyboard carries on from the top of the new page.
      rows.tabIndex = -1;
      rows.focus({ preventScroll: true });
      rows.firstElementChild!.scrollIntoView({ block: "nearest" });
    });
    return button;
  }

  function show(all: Item[], index = 0): void {
    [items, start] = [all, index - (index % size)];
    const page = items.slice(start, start + size);
    rows.replaceChildren(...page.map((item) => element("li", {}, row(item))));
    const [from, to, total] = [start + 1, start + page.length, items.length].map((n) =>
      n.toLocaleString("en"),
    );
    range.textContent = page.length > 0 ? `${from}–${to} of ${total}` : `No ${noun} match`;
    previous.hidden = next.hidden = items.length <= size;
    previous.disabled = start === 0;
    next.disabled = start + size >= items.length;
    onPage?.(page);
  }

  show(first);
  return { node, show };
}

/** For lists that are short as a rule: they get a pager only when they need one. */
export function listOf<Item>(noun: string, size: number, items: Item[], row: (item: Item) => Child): Child {
  if (items.length > size) return pagedList({ noun, size, row }, items).node;
  return element(
    "ul",
    { class: "rows" },
    items.map((item) => element("li", {}, row(item))),
  );
}
