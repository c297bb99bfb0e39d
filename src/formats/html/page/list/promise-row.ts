// One promise in the list. Its body is built when it is first open.
import type { PageContract } from "../data.js";
import { type ElementContent, element } from "../elements.js";
import { promiseLink } from "../place/links.js";
import { view } from "../place/view.js";
import { dependents } from "../report.js";
import { checksListName, promiseKey } from "./keys.js";
import { shortList } from "./paged-list.js";
import { checkList, editRow, flag } from "./rows.js";

export function promiseRow(contract: PageContract): HTMLDetailsElement {
  const { key } = contract;
  const row = element("details", { class: "promise", "data-key": promiseKey(key) }, summary(contract));
  const fill = (): void => {
    if (row.open && row.childElementCount === 1) row.append(body(contract));
  };
  row.open = view.open.includes(key);
  fill();
  row.addEventListener("toggle", () => {
    // The event comes late, by when the page may have been drawn for another place.
    if (row.isConnected)
      view.open = [...view.open.filter((each) => each !== key), ...(row.open ? [key] : [])];
    fill();
  });
  return row;
}

function summary({ id, key, rung, troubles, fields }: PageContract): HTMLElement {
  // Having no check is a gap already.
  const flags = troubles.filter((trouble) => trouble !== "gap" || !troubles.includes("no check")).map(flag);
  return element(
    "summary",
    { "data-key": `summary of ${key}` },
    element("code", { class: "id" }, id),
    element("span", { class: "badges" }, flags, element("span", { class: `pill ${rung}` }, rung)),
    element("span", { class: "wording" }, `${fields["given"] ?? "…"} → ${fields["then"] ?? "…"}`),
  );
}

function body(contract: PageContract): HTMLElement {
  const { key, blockers, checks, mutation } = contract;
  const notes = mutation?.notes.filter((note) => !blockers.includes(note)) ?? [];
  return element(
    "div",
    { class: "body" },
    facts(contract),
    blockers.length > 0 &&
      part(
        "Short of the next rung",
        shortList(`blockers of ${key}`, "blockers", blockers, (text) => text),
      ),
    checks.length > 0 && part("Checks", checkList(checksListName(key), checks)),
    notes.length > 0 &&
      part(
        "Mutation",
        notes.map((note) => element("p", {}, note)),
      ),
    mutation?.groups.map(({ heading, edits }) =>
      part(heading, shortList(`${heading} of ${key}`, heading.toLowerCase(), edits, editRow)),
    ),
  );
}

function facts({ id, key, file, line, fields, requires }: PageContract): HTMLElement {
  const requiredBy = (dependents.get(id) ?? []).map((each) => each.key);
  const terms: [string, ElementContent][] = [
    ...Object.entries(fields).filter(([name]) => name !== "requires"),
    ["requires", requires.length > 0 && requires.map((each, at) => [at > 0 && ", ", promiseLink(each)])],
    ["declared", [`${file}:${line} · `, promiseLink(key, "link to this promise")]],
    [
      "required by",
      requiredBy.length > 0 && shortList(`dependents of ${key}`, "dependents", requiredBy, promiseLink),
    ],
  ];
  return element(
    "dl",
    {},
    terms.map(([name, value]) => value && [element("dt", {}, name), element("dd", {}, value)]),
  );
}

function part(heading: string, content: ElementContent): ElementContent {
  return [element("h3", {}, heading), content];
}
