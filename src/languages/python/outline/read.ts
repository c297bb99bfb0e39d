// The Python reader.
import type { Reader } from "../../../parser/reading.js";
import { lineFinder } from "../../../parser/regions.js";
import { definitionsOf } from "./definitions.js";
import { pythonOutline } from "./outline.js";
import { tokenize } from "./tokenizer.js";

export const readPython: Reader = (text) => {
  const { statements, regions, fault } = tokenize(text);
  return {
    regions: () => regions,
    outline: () => pythonOutline(definitionsOf(text, statements), text),
    fault: fault && { line: lineFinder(text)(fault.offset), message: fault.message },
  };
};
