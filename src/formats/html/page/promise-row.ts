// One promise in the list. Its body is built when it is first opened.
import type { PageCheck, PageContract, PageMutant, PageMutation } from "./data.js";
import { append, type Child, element } from "./elements.js";
import { addressOf } from "./links.js";
import { listOf } from "./paged-list.js";

export function promiseRow(
  contract: PageContract,
  checks: PageCheck[],
  ids: Set<string>,
): HTMLDetailsElement {
  const { id, rung, troubles, fields } = contract;
  const flags = troubles.map((trouble) =>
    element("span", { class: `flag ${trouble.replace(" ", "-")}` }, trouble),
  );
  const summary = element(
    "summary",
    {},
    element("code", { class: "id" }, id),
    element("span", { class: "badges" }, flags, element("span", { class: `pill ${rung}` }, rung)),
    element("span", { class: "wording" }, `${fields["given"] ?? "…"} → ${fields["then"] ?? "…"}`),
  );
  const row = element("details", { class: "promise" }, summary);
  row.addEventListener("toggle", () => append(row, body(contract, checks, ids)), { once: true });
  return row;
}

function body(contract: PageContract, checks: PageCheck[], ids: Set<string>): HTMLElement {
  const { id, file, line, fields, requires, blockers, witnesses, mutation } = contract;
  const required = requires.map((each, at) => [
    at > 0 && ", ",
    ids.has(each) ? element("a", { href: addressOf(each) }, each) : each,
  ]);
  const facts: [string, Child][] = [
    ...Object.entries(fields).filter(([name]) => name !== "requires"),
    ["requires", requires.length > 0 && required],
    ["declared", [`${file}:${line} · `, element("a", { href: addressOf(id) }, "link to this promise")]],
  ];
  const terms = facts.map(([name, value]) => value && [element("dt", {}, name), element("dd", {}, value)]);
  return element(
    "div",
    { class: "body" },
    element("dl", {}, terms),
    blockers.length > 0 && [
      heading("Short of the next rung"),
      listOf("blockers", 10, blockers, (text) => text),
    ],
    witnesses.length > 0 && [
      heading("Witnesses"),
      listOf("witnesses", 10, witnesses, (at) => witness(checks[at]!)),
    ],
    mutation && mutationPart(mutation),
  );
}

export function witness({ id, place, call, state, note, details }: PageCheck): Child {
  return [
    element("span", { class: `mark ${state}` }, state.replace("-", " ")),
    " ",
    element("code", {}, id),
    element("p", { class: "dim" }, [place, call, note].filter(Boolean).join(" · ")),
    details && element("pre", { class: "trace", tabindex: 0 }, details),
  ];
}

function mutationPart({ notes, earnedBy, survivors }: PageMutation): Child {
  return [
    heading("Mutation"),
    notes.map((note) => element("p", {}, note)),
    earnedBy && mutant(earnedBy),
    survivors.length > 0 && [heading("Surviving mutants"), listOf("mutants", 10, survivors, mutant)],
  ];
}

function mutant({ caption, diff }: PageMutant): Child {
  const lines = diff.map((line) =>
    element(
      "span",
      { class: line.startsWith("+") ? "added" : line.startsWith("-") ? "removed" : "" },
      `${line}\n`,
    ),
  );
  return [element("p", { class: "dim" }, caption), element("pre", { class: "diff" }, lines)];
}

function heading(text: string): HTMLElement {
  return element("h3", {}, text);
}
