// Builds elements. A string is always a text node: nothing on the page is ever parsed as markup.
export type ElementContent = Node | string | false | undefined | ElementContent[];
type Attributes = Record<string, string | number>;

export function element<Tag extends keyof HTMLElementTagNameMap>(
  tag: Tag,
  attributes: Attributes = {},
  ...children: ElementContent[]
): HTMLElementTagNameMap[Tag] {
  return filled(document.createElement(tag), attributes, children);
}

export function shape(tag: string, attributes: Attributes = {}, ...children: ElementContent[]): SVGElement {
  return filled(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);
}

export function append(parent: Element, child: ElementContent): void {
  if (Array.isArray(child)) for (const each of child) append(parent, each);
  else if (child) parent.append(child);
}

function filled<Made extends Element>(made: Made, attributes: Attributes, children: ElementContent[]): Made {
  for (const [name, value] of Object.entries(attributes)) made.setAttribute(name, String(value));
  append(made, children);
  return made;
}
