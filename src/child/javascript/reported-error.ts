// Rebuilds an error from a runner's report of it, so that thrown.ts can describe it like any other.
import { stripVTControlCharacters } from "node:util";

const HEADING = /^(?:Uncaught |\(in promise\) )*([A-Za-z_$][\w$]*)(?: \[\w+\])?: /;
const FROM_SYSTEM = /^E[A-Z]{3,}: |\(os error \d+\)/;

/** `heading` is the class and the message, as in `TypeError: x is not a function`. `stack` holds the lines of frames. */
export function reportedError(heading: string, stack: string): object {
  const text = stripVTControlCharacters(heading);
  const [prefix = "", name = "Error"] = HEADING.exec(text) ?? [];
  const message = text.slice(prefix.length).trim();
  return {
    constructor: { name },
    name,
    message,
    stack: stripVTControlCharacters(stack),
    ...(FROM_SYSTEM.test(message) && { syscall: "unknown" }),
  };
}
