// A template tag for HTML, in which every value is text unless it came from the tag itself.
import { visible } from "./text.js";

export class Markup {
  constructor(readonly source: string) {}
}

type MarkupValue = string | number | false | undefined | Markup | MarkupValue[];

export function html(parts: TemplateStringsArray, ...values: MarkupValue[]): Markup {
  const source = parts.map((part, at) => part.replace(/\n\s+/g, "\n") + sourceOf(values[at])).join("");
  return new Markup(source);
}

function sourceOf(value: MarkupValue): string {
  if (value instanceof Markup) return value.source;
  if (Array.isArray(value)) return value.map(sourceOf).join("");
  if (value === false || value === undefined) return "";
  return visible(String(value)).replace(/[&<>"']/g, (character) => `&#${character.charCodeAt(0)};`);
}
