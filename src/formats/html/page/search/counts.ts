// The labels of a menu's choices, each with the number of rows that choosing it would show.
import type { Filters } from "../place/view.js";
import { report } from "../report.js";
import { type Matches, matchesOf, type MenuName, MENUS, sizeOf } from "./matches.js";

export function choiceLabels(menu: MenuName, filters: Filters): (value: string) => string {
  if (menu === "trouble") return (trouble) => troubleLabel(trouble, matchesOf({ ...filters, trouble }));
  const counts = new Map<string, number>();
  for (const value of matchesOf({ ...filters, [menu]: "" }).contracts.flatMap(MENUS[menu]))
    counts.set(value, (counts.get(value) ?? 0) + 1);
  return (value) => `${value} (${counts.get(value) ?? 0})`;
}

/** The header counts checks and gaps, of which a promise can have several, so that number is added where it differs. */
function troubleLabel(trouble: string, matches: Matches): string {
  const { contracts, looseChecks, looseGaps } = matches;
  const causes =
    trouble === "gap"
      ? [...looseGaps, ...contracts.flatMap(({ gaps }) => gaps)]
      : [...looseChecks, ...contracts.flatMap(({ checks }) => checks)].filter(
          (index) => report.checks[index]!.trouble === trouble,
        );
  const [rows, number] = [sizeOf(matches), new Set(causes).size];
  const noun = (trouble === "gap" ? "gap" : "check") + (number === 1 ? "" : "s");
  return `${trouble} (${rows})${number > 0 && number !== rows ? ` · ${number} ${noun}` : ""}`;
}
