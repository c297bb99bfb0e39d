// What a set of filters lets through, and what each choice in a menu would.
import type { PageContract } from "../data.js";
import type { Filters } from "../place/view.js";
import { loose, report } from "../report.js";
import { textSearch } from "./text.js";

export const MENUS = {
  rung: ({ rung }: PageContract): string[] => [rung],
  trouble: ({ troubles }: PageContract): string[] => troubles,
  class: ({ classes }: PageContract): string[] => classes,
  module: ({ file }: PageContract): string[] => [file],
};

export type MenuName = keyof typeof MENUS;

export const MENU_NAMES = Object.keys(MENUS) as MenuName[];

/** Checks and gaps that belong to no promise are found by the search and by trouble, so that none is hidden. */
export interface Matches {
  contracts: PageContract[];
  looseChecks: number[];
  looseGaps: number[];
}

let searched: (Matches & { typed: string }) | undefined;

export function matchesOf(filters: Filters): Matches {
  const { contracts, looseChecks, looseGaps } = found(filters.search);
  const chosen = MENU_NAMES.filter((name) => filters[name] !== "");
  const { trouble, search } = filters;
  const showsLoose = chosen.every((name) => name === "trouble") && (trouble || search.trim()) !== "";
  const fits = (own: string | undefined): boolean => showsLoose && (trouble === "" || trouble === own);
  return {
    contracts: contracts.filter((each) => chosen.every((name) => MENUS[name](each).includes(filters[name]))),
    looseChecks: looseChecks.filter((index) => fits(report.checks[index]!.trouble)),
    looseGaps: fits("gap") ? looseGaps : [],
  };
}

export function sizeOf({ contracts, looseChecks, looseGaps }: Matches): number {
  return contracts.length + looseChecks.length + looseGaps.length;
}

/** Every menu is counted at each key press, so the last search is kept. */
function found(typed: string): Matches {
  if (searched?.typed === typed) return searched;
  const { findsContract, findsCheck, findsGap } = textSearch(typed);
  searched = {
    typed,
    contracts: report.contracts.filter(findsContract),
    looseChecks: loose.checks.filter(findsCheck),
    looseGaps: loose.gaps.filter(findsGap),
  };
  return searched;
}
