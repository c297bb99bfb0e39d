// Every language's reader at once, for a caller that cannot wait for one to load. The audit never imports this.
import { readJavascript } from "./javascript/outline/read.js";
import { readComponent } from "./javascript/outline/read-component.js";
import type { Language } from "./language.js";
import type { Reader } from "./reading.js";

const LARGE: Record<string, Reader> = { javascript: readJavascript, "single-file component": readComponent };

export function loadedReaderOf({ name, reading: { reader } }: Language): Reader {
  return "load" in reader ? LARGE[name]! : reader;
}
