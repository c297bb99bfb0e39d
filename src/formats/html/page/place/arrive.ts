// Shows what the address names: a promise, a check or a section.
import type { PageContract } from "../data.js";
import { checkKey, checksListName, promiseKey } from "../list/keys.js";
import { contractsByKey, loose, report } from "../report.js";
import { currentTarget } from "./links.js";
import { listedContracts } from "./pinned.js";
import { withKey } from "./position.js";
import { NO_FILTERS, view } from "./view.js";

/** `draw` draws the page from the view. */
export function arrive(draw: () => void): void {
  view.notice = "";
  const key = prepareView();
  draw();
  const target = withKey(view.notice ? "notice" : key);
  if (!target) return;
  (target.matches("details") ? target.querySelector("summary")! : target).focus({ preventScroll: true });
  target.scrollIntoView({ block: target.matches("details, section") ? "start" : "nearest" });
}

/** Turns to the page of the list that holds this promise, if the filters let it through. */
export function turnTo(contract: PageContract): boolean {
  const index = listedContracts().indexOf(contract);
  if (index >= 0) view.starts["promises"] = index;
  return index >= 0;
}

/** Returns the key of the element to show. */
function prepareView(): string | undefined {
  const { promise, check } = currentTarget();
  if (promise === undefined && check === undefined) return `section ${location.hash.slice(1)}`;
  const isWanted = (index: number): boolean => report.checks[index]!.id === check;
  const contract =
    promise === undefined
      ? report.contracts.find(({ checks }) => checks.some(isWanted))
      : contractsByKey.get(promise);
  if (!contract && promise !== undefined) return missing("promise", promise);
  if (contract) open(contract);
  if (check === undefined) return promiseKey(contract!.key);
  const index = (contract ?? loose).checks.findIndex(isWanted);
  if (index < 0) return missing("check", check);
  const list = checksListName(contract?.key);
  view.starts[list] = index;
  return checkKey(list, check);
}

function open(contract: PageContract): void {
  if (!turnTo(contract)) {
    view.filters = { ...NO_FILTERS };
    view.pinned = [];
    turnTo(contract);
  }
  if (!view.open.includes(contract.key)) view.open.push(contract.key);
}

function missing(kind: string, id: string): undefined {
  view.notice = `There is no ${kind} "${id}" in this report. It may have been renamed or removed.`;
}
