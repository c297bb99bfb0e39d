// Gives a language the discovery rules of its frameworks.
import type { Discovery } from "./discovery.js";
import { FRAMEWORKS } from "./index.js";

/** Every framework of a language writes its rules in that language's own type, which the caller names. */
export function discoveriesOf<Rules>(language: string): (Discovery<Rules> & { name: string })[] {
  return FRAMEWORKS.filter((each) => each.language === language).map(({ name, discovery }) => ({
    ...(discovery as Discovery<Rules>),
    name,
  }));
}
