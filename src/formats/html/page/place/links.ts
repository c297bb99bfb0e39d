// Addresses within the page, as in `report.html#promise=cart_total&check=check_total`.
import { type ElementContent, element } from "../elements.js";
import { contractsByKey } from "../report.js";

export interface LinkTarget {
  promise?: string;
  check?: string;
}

export function addressOf(target: LinkTarget): string {
  return `#${new URLSearchParams({ ...target })}`;
}

export function currentTarget(): LinkTarget {
  return Object.fromEntries(new URLSearchParams(location.hash.slice(1)));
}

/** Plain text where no promise has that key. */
export function promiseLink(key: string, text = key): ElementContent {
  return contractsByKey.has(key) ? element("a", { href: addressOf({ promise: key }) }, text) : text;
}
