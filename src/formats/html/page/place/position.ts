// Where the reader is looking. Elements are found again by their `data-key`, since a fresh report may have moved them.
export interface ReaderPosition {
  y: number;
  /** The element that should stay where it is on the screen. */
  anchor?: { key: string; top: number };
  /** A link has no key of its own, and is known by its address within the nearest element that has one. */
  focus: { key?: string; link?: string };
  caret?: number;
  /** How far each long trace was scrolled. */
  inner: [key: string, top: number][];
}

export function currentPosition(): ReaderPosition {
  const focused = document.activeElement;
  const rows = rowsBeingRead();
  const open = rows.filter((row) => row.matches("[open]"));
  const sections =
    scrollY > 0 ? all("section[data-key]").sort((a, b) => heightInView(b) - heightInView(a)) : [];
  const anchor = open.find((row) => row.contains(focused)) ?? open[0] ?? rows[0] ?? sections[0];
  const link = focused?.matches("a") ? focused.getAttribute("href")! : undefined;
  return {
    y: scrollY,
    anchor: anchor && { key: keyOf(anchor)!, top: anchor.getBoundingClientRect().top },
    focus: { key: keyOf(link ? focused!.closest("[data-key]") : focused), link },
    caret: focused instanceof HTMLInputElement ? (focused.selectionStart ?? undefined) : undefined,
    inner: all(".trace").flatMap((trace) => (trace.scrollTop > 0 ? [[keyOf(trace)!, trace.scrollTop]] : [])),
  };
}

/** The promises in view. At the top of the page only the open ones count, since one looks there for the worst. */
export function rowsBeingRead(): HTMLElement[] {
  return all(scrollY > 0 ? ".promise" : ".promise[open]").filter((row) => heightInView(row) > 0);
}

export function returnTo({ y, anchor, focus, caret, inner }: ReaderPosition): void {
  for (const [key, top] of inner) withKey(key)?.scrollTo(0, top);
  const keyed = withKey(focus.key);
  const focused = focus.link
    ? (keyed ?? document).querySelector<HTMLElement>(`a[href="${CSS.escape(focus.link)}"]`)
    : keyed;
  focused?.focus({ preventScroll: true });
  if (focused instanceof HTMLInputElement && caret !== undefined) focused.setSelectionRange(caret, caret);
  const anchored = withKey(anchor?.key);
  scrollTo(0, anchor && anchored ? scrollY + anchored.getBoundingClientRect().top - anchor.top : y);
  // A mended promise loses its trace, which may be all of it that was on the screen.
  if (anchored?.matches("[open]") && heightInView(anchored) <= 0) anchored.scrollIntoView();
}

export function withKey(key: string | undefined): HTMLElement | undefined {
  return key === undefined ? undefined : all("[data-key]").find((each) => keyOf(each) === key);
}

function keyOf(element: Element | null): string | undefined {
  return element?.getAttribute("data-key") ?? undefined;
}

function all(selector: string): HTMLElement[] {
  return [...document.querySelectorAll<HTMLElement>(selector)];
}

function heightInView(element: Element): number {
  const { top, bottom } = element.getBoundingClientRect();
  return Math.min(bottom, innerHeight) - Math.max(top, 0);
}
