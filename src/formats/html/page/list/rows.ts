// The rows of checks, gaps, falsifiers and mutants.
import type { PageEdit } from "../data.js";
import { type ElementContent, element } from "../elements.js";
import { report } from "../report.js";
import { checkKey } from "./keys.js";
import { shortList } from "./paged-list.js";

export function checkList(name: string, indexes: number[]): ElementContent {
  return shortList(name, "checks", indexes, (index) => {
    const { id, span, call, state, ending, environments, details } = report.checks[index]!;
    const key = checkKey(name, id);
    return element(
      "div",
      { class: "check", tabindex: -1, "data-key": key },
      stateMark(state),
      " ",
      element("code", {}, id),
      element("p", { class: "dim" }, [span, call, ending].filter(Boolean).join(" · ")),
      environments.map((each) =>
        element(
          "p",
          { class: "dim environment" },
          environments.length > 1 && [stateMark(each.state), " "],
          `in ${each.text}`,
        ),
      ),
      details && element("pre", { class: "trace", tabindex: 0, "data-key": `trace of ${key}` }, details),
    );
  });
}

export function gapList(name: string, indexes: number[]): ElementContent {
  const row = (index: number): ElementContent => {
    const { message, span, remedy, baselined } = report.gaps[index]!;
    return [
      element("span", { class: baselined ? "flag" : "flag gap" }, baselined ? "in the baseline" : "GAP"),
      ` ${message}`,
      element("p", { class: "dim" }, `${span} · ${remedy}`),
    ];
  };
  return shortList(name, "gaps", indexes, row, 25);
}

export function editRow({ labels, title, remarks, changes }: PageEdit): ElementContent {
  return element(
    "div",
    { class: "edit" },
    element(
      "p",
      {},
      labels.map((label) => [flag(label), " "]),
      title,
    ),
    remarks.map((remark) => element("p", { class: "dim" }, remark)),
    changes.map(({ span, diff }) =>
      element("pre", { class: "diff" }, element("span", {}, `${span}\n`), diff.split("\n").map(diffLine)),
    ),
  );
}

export function flag(text: string): HTMLElement {
  return element("span", { class: `flag ${text.replaceAll(" ", "-")}` }, text);
}

function stateMark(state: string): HTMLElement {
  return element("span", { class: `mark ${state}` }, state.replace("-", " "));
}

function diffLine(line: string): HTMLElement {
  const kind = line.startsWith("+") ? "added" : line.startsWith("-") ? "removed" : "";
  return element("span", { class: kind }, `${line}\n`);
}
