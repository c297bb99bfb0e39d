// What the reader has chosen. The page is drawn from this, so drawing it again brings a place back.
export const NO_FILTERS = { search: "", rung: "", trouble: "", class: "", module: "" };

export type Filters = typeof NO_FILTERS;

export interface PageView {
  filters: Filters;
  /** The keys of the promises that are open. */
  open: string[];
  /** Promises that keep their index in the list, whatever a fresh report says of them. In ascending order. */
  pinned: [key: string, index: number][];
  /** For each paged list by its name, the index of its first row. */
  starts: Record<string, number>;
  /** Why a link led nowhere. */
  notice: string;
}

export const view: PageView = { filters: { ...NO_FILTERS }, open: [], pinned: [], starts: {}, notice: "" };
