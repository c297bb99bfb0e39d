// The verdict of `status --require` on a part of the project, for a terminal.
import { asText, capped, count, type Paint, plain } from "../../formats/terminal.js";
import { isBelow, type Rung } from "../../model/rung.js";
import type { StatusScope } from "../../session/status-scope.js";
import { findingText } from "../../formats/text/audit.js";

export function scopeText(scope: StatusScope, required: Rung, paint: Paint, verbose: boolean): string {
  const demand = `[${required}] is required of ${count(scope.contracts.length, "contract")}`;
  if (!isBelow(scope.rung, required)) return asText([paint("green", `${demand}, and earned`)]);
  const below = scope.contracts.filter(({ rung }) => isBelow(rung, required));
  return asText([
    ...capped(scope.unread, (gap) => findingText("GAP", gap, paint), verbose, "gap"),
    ...capped(below, ({ id, rung }) => `${paint("red", "BELOW")}  ${plain(id)}  [${rung}]`, verbose),
    paint("red", `${demand}, and not earned`),
  ]);
}
