// A list that holds one page of its items at a time, which keeps the report quick at any size.
import { type ElementContent, element } from "../elements.js";
import { view } from "../place/view.js";

export interface PagedList<Item> {
  node: HTMLElement;
  /** Opens at the page that the view holds for this list. */
  show(items: Item[]): void;
}

interface ListOptions<Item> {
  /** Unique on the page. */
  name: string;
  /** In the plural. */
  noun: string;
  size: number;
  row(item: Item): ElementContent;
  onPage?(items: Item[]): void;
}

export function pagedList<Item>({ name, noun, size, row, onPage }: ListOptions<Item>): PagedList<Item> {
  let [items, start] = [[] as Item[], 0];
  const rows = element("ul", { class: "rows" });
  const range = element("span", { role: "status" });
  const [previous, next] = [pageButton("Previous", -size), pageButton("Next", size)];
  const node = element("div", {}, rows, element("div", { class: "pager" }, range, previous, next));

  function pageButton(label: string, step: number): HTMLButtonElement {
    const button = element("button", { type: "button", "aria-label": `${label} ${noun}` }, label);
    button.addEventListener("click", () => {
      view.starts[name] = start + step;
      show(items);
      // The keyboard carries on from the top of the new page.
      rows.tabIndex = -1;
      rows.focus({ preventScroll: true });
      rows.firstElementChild!.scrollIntoView({ block: "nearest" });
    });
    return button;
  }

  function show(all: Item[]): void {
    // A fresh report may have fewer items than the one in which the page was chosen.
    const index = Math.max(0, Math.min(view.starts[name] ?? 0, all.length - 1));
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

  return { node, show };
}

/** For lists that are short as a rule: they get a pager only when they need one. */
export function shortList<Item>(
  name: string,
  noun: string,
  items: Item[],
  row: (item: Item) => ElementContent,
  size = 10,
): ElementContent {
  if (items.length <= size)
    return element(
      "ul",
      { class: "rows" },
      items.map((item) => element("li", {}, row(item))),
    );
  const list = pagedList({ name, noun, size, row });
  list.show(items);
  return list.node;
}
