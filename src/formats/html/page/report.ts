// The page's data, and the look-ups into it that several parts share.
import { groupBy } from "../../../model/lists/group-by.js";
import type { PageData } from "./data.js";

export const report = JSON.parse(document.getElementById("data")!.textContent) as PageData;

export const contractsByKey = new Map(report.contracts.map((contract) => [contract.key, contract]));

/** From an id to the promises that require it. */
export const dependents = groupBy(
  report.contracts.flatMap(({ key, requires }) => requires.map((id) => ({ id, key }))),
  ({ id }) => id,
);

const [claiming, touching] = [
  new Set(report.contracts.flatMap(({ checks }) => checks)),
  new Set(report.contracts.flatMap(({ gaps }) => gaps)),
];

/** What belongs to no promise, as indexes into the page's checks and gaps. */
export const loose = {
  checks: [...report.checks.keys()].filter((index) => !claiming.has(index)),
  gaps: [...report.gaps.keys()].filter((index) => !touching.has(index)),
};
