// Keeps what a test prints through `console`, which both runners take over before it reaches a stream.
import { format } from "node:util";

const LONGEST = 64 * 1024;
const METHODS = ["log", "info", "debug", "warn", "error"];

/** Those of the tests that are running. Concurrent tests each get all that was printed meanwhile. */
const captures = new Set<{ text: string }>();
const watched = new WeakSet<object>();

export function watchConsole(realm: object): void {
  const console = Reflect.get(realm, "console") as object;
  if (watched.has(console)) return;
  watched.add(console);
  const apply = (print: () => void, self: unknown, args: unknown[]): unknown => {
    for (const capture of captures) if (capture.text.length < LONGEST) capture.text += `${format(...args)}\n`;
    return Reflect.apply(print, self, args);
  };
  for (const name of METHODS) Reflect.set(console, name, new Proxy(Reflect.get(console, name), { apply }));
}

/** Returns the function that stops, and gives the text. */
export function captureConsole(): () => string {
  const capture = { text: "" };
  captures.add(capture);
  return () => {
    captures.delete(capture);
    return capture.text.slice(0, LONGEST);
  };
}
