// Where the reader is looking. Elements are found again by their `data-key`, since a fresh report may have moved them.
export interface ReaderPosition {
  y: number;
  /** The element that should stay where it is on the screen, and whether it is an open promise. */
  anchor?: { key: string; top: number; isOpen: boolean };
  focus?: string;
  caret?: number;
  /** How far each long trace was scrolled. */
  inner: [key: string, top: number][];
}

export function currentPosition(): ReaderPosition {
  const focused = document.activeElement;
  const inView = (selector: string): HTMLElement[] => all(selector).filter(isInView);
  const open = inView(".promise[open]");
  const anchor =
    open.find((row) => row.contains(focused)) ??
    open[0] ??
    inView(".promise")[0] ??
    inView("section[data-key]")[0];
  return {
    y: scrollY,
    anchor:
      scrollY > 0 && anchor
        ? { key: keyOf(anchor)!, top: anchor.getBoundingClientRect().top, isOpen: open.includes(anchor) }
        : undefined,
    focus: keyOf(focused),
    caret: focused instanceof HTMLInputElement ? (focused.selectionStart ?? undefined) : undefined,
    inner: all(".trace").flatMap((trace) => (trace.scrollTop > 0 ? [[keyOf(trace)!, trace.scrollTop]] : [])),
  };
}

export function returnTo({ y, anchor, focus, caret, inner }: ReaderPosition): void {
  for (const [key, top] of inner) withKey(key)?.scrollTo(0, top);
  const focused = withKey(focus);
  focused?.focus({ preventScroll: true });
  if (focused instanceof HTMLInputElement && caret !== undefined) focused.setSelectionRange(caret, caret);
  const top = withKey(anchor?.key)?.getBoundingClientRect().top;
  scrollTo(0, anchor && top !== undefined ? scrollY + top - anchor.top : y);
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

function isInView(element: Element): boolean {
  const { top, bottom } = element.getBoundingClientRect();
  return bottom > 0 && top < innerHeight;
}
