// Holds the rows that the reader is looking at in their places, while a fresh report sorts the others around them.
import type { PageContract } from "../data.js";
import { promiseKey } from "../list/keys.js";
import { contractsByKey } from "../report.js";
import { matchesOf } from "../search/matches.js";
import { rowsBeingRead } from "./position.js";
import { type PageView, view } from "./view.js";

/** A pinned promise stays even if the filters no longer let it through, so that one sees a failing promise turn green. */
export function listedContracts(): PageContract[] {
  const pinned = new Map(view.pinned);
  const listed = matchesOf(view.filters).contracts.filter(({ key }) => !pinned.has(key));
  for (const [key, index] of pinned) {
    const contract = contractsByKey.get(key);
    if (contract) listed.splice(index, 0, contract);
  }
  return listed;
}

export function currentPins(): PageView["pinned"] {
  const read = new Set(rowsBeingRead().map((row) => row.dataset["key"]));
  return listedContracts().flatMap(({ key }, index) => (read.has(promiseKey(key)) ? [[key, index]] : []));
}
