// Gives each entry of the browser's history a place of its own, which a reload, Back and Forward bring back.
import { currentPins } from "./pinned.js";
import { currentPosition, type ReaderPosition } from "./position.js";
import { type PageView, view } from "./view.js";

export interface ReaderPlace {
  view: PageView;
  position: ReaderPosition;
  /** The filters let nothing through. */
  wasEmpty: boolean;
}

export interface PlaceHandlers {
  /** For an entry that has no place yet: shows what its address names. */
  arrive(): void;
  restore(place: ReaderPlace): void;
  isEmpty(): boolean;
}

// Browsers limit how often history.state may be written, so it holds only a name for the entry.
let entry = "";
const places = new Map<string, string>();

export function keepPlaces({ arrive, restore, isEmpty }: PlaceHandlers): void {
  // The browser would scroll before the rows are there, and to where they stood in an earlier report.
  history.scrollRestoration = "manual";

  function leave(): void {
    const place: ReaderPlace = {
      view: { ...view, pinned: currentPins() },
      position: currentPosition(),
      wasEmpty: isEmpty(),
    };
    store(entry, JSON.stringify(place));
  }

  function enter(isStartingAfresh: (place: ReaderPlace) => boolean = () => false): void {
    entry = typeof history.state === "string" ? history.state : `msdmd ${Math.random()}`;
    history.replaceState(entry, "");
    const place = JSON.parse(stored(entry) ?? "null") as ReaderPlace | null;
    if (place && !isStartingAfresh(place)) restore(place);
    else arrive();
  }

  addEventListener("pagehide", leave);
  // A phone may discard a hidden page without any further event.
  document.addEventListener("visibilitychange", () => document.hidden && leave());
  addEventListener("popstate", () => {
    leave();
    enter();
  });
  document.addEventListener("click", (event) => {
    const address = (event.target as Element).closest("a")?.getAttribute("href");
    if (!address || event.ctrlKey || event.metaKey || event.shiftKey || event.altKey) return;
    event.preventDefault();
    leave();
    history.pushState(null, "", address);
    enter();
  });
  // Someone who reloads an empty list wants a list. A served page reloads unasked, so it keeps its filters.
  enter(({ wasEmpty }) => wasEmpty && isReloadedByHand());
}

function isReloadedByHand(): boolean {
  const [navigation] = performance.getEntriesByType("navigation") as PerformanceNavigationTiming[];
  return navigation?.type === "reload" && !document.getElementById("live");
}

function store(name: string, text: string): void {
  places.set(name, text);
  try {
    sessionStorage.setItem(name, text);
  } catch {
    // Where storage is forbidden, as in a sandboxed frame, places last until the page is left.
  }
}

function stored(name: string): string | null {
  try {
    return places.get(name) ?? sessionStorage.getItem(name);
  } catch {
    return null;
  }
}
